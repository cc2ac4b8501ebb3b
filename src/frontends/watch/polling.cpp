#include "frontends/watch/polling.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "frontends/watch/changes.hpp"
#include "frontends/watch/event_filter.hpp"
#include "store/audit/time.hpp"
#include "tools/api/shape.hpp"

namespace hubward::watch {
namespace {

/// A repository that is watched again within this time resumes from its cursor.
constexpr std::chrono::days unwatched_lifetime{30};
constexpr std::string_view subscriptions_name = "subscriptions";

/// The events of one repository keep their order.
void group_by_repository(Events& events) {
  std::map<std::string, Events> groups;
  for (Event& event : std::exchange(events, {}))
    groups[event.repository].push_back(std::move(event));
  for (auto& [repository, group] : groups) std::ranges::move(group, std::back_inserter(events));
}

class Poll {
 public:
  Poll(WatchState& state, const Context& context, const ImportedCursors& imported,
       const Deadline& deadline)
      : state_(state),
        context_(context),
        imported_(imported),
        deadline_(deadline),
        reader_(context.client, deadline),
        filter_(context, deadline) {}

  Result<Findings> run() && {
    const std::vector<std::string> names =
        TRY(watched_names(state_, context_.settings, context_.host));
    for_each_in_parallel(names, std::bind_front(&Poll::resolve_name, this));
    if (context_.settings.watches_subscriptions) resolve_subscriptions();
    std::erase_if(state_.cursors, [this](const auto& entry) {
      return !watched_.contains(entry.first) &&
             context_.enforcer.now() - entry.second.polled > unwatched_lifetime;
    });

    // If the quota runs out, those that have missed out go first next time.
    std::vector<RepoCursor*> cursors;
    cursors.reserve(watched_.size());
    for (const std::int64_t id : watched_) cursors.push_back(&state_.cursors.at(id));
    std::ranges::sort(cursors, {},
                      [](const RepoCursor* at) { return std::tie(at->polled, at->id); });
    findings_.repositories += cursors.size();
    for_each_in_parallel(cursors, [this](RepoCursor* cursor) { poll_repository(*cursor); });
    finish_findings();
    return std::move(findings_);
  }

 private:
  void resolve_name(const std::string& name) {
    std::unique_lock lock(mutex_);
    if (const RepoCursor* cursor = state_.find_cursor(name)) {
      watched_.insert(cursor->id);
      return;
    }
    lock.unlock();
    const Result<> allowed = filter_.authorize(name);
    const Result<enforce::RepoInfo> found =
        allowed ? filter_.repo_fetcher().find(name) : fail(allowed.error());
    if (!found) note_failure(name, found.error());
    lock.lock();
    if (found) track(found->id, found->name, name).aliases.insert(lowered(name));
    if (!found) ++findings_.repositories;
  }

  /// While the list cannot be read, the last one is used.
  void resolve_subscriptions() {
    static const api::Shape fields{"id", "full_name"};
    Result<std::optional<Listing>> listing =
        reader_.list(github::Route() / "user" / "subscriptions", state_.subscription_pages,
                     std::cref(fields), [](const Json& /*last*/) { return true; });
    if (!listing) note_failure(std::string(subscriptions_name), listing.error());
    if (std::optional<Listing> list = listing.value_or(std::nullopt)) {
      state_.subscriptions.clear();
      for (const Json& each : list->items) {
        state_.subscriptions.push_back(
            {integer_at(each, "id").value_or(0), enforce::text_at(each, "full_name")});
      }
      state_.subscription_pages =
          list->is_consistent ? std::move(list->pages) : std::vector<Page>();
    }
    for (const auto& [id, name] : state_.subscriptions) {
      if (filter_.authorize(name)) track(id, name, name);
    }
  }

  RepoCursor& track(std::int64_t id, const std::string& name, const std::string& typed) {
    watched_.insert(id);
    const auto [entry, is_new] = state_.cursors.try_emplace(id, RepoCursor{.id = id, .name = name});
    RepoCursor& cursor = entry->second;
    if (const auto stamp = imported_.find(lowered(typed)); is_new && stamp != imported_.end()) {
      cursor.issues.since = stamp->second;
      cursor.commits = {
          .has_baseline = true,
          .since =
              store::iso_time(stamp->second).substr(0, sizeof "2000-01-01T00:00:00" - 1) + 'Z'};
    }
    return cursor;
  }

  void poll_repository(RepoCursor& stored) {
    RepoCursor cursor = stored;
    Result<Events> events = fetch_events(cursor);
    if (!events) {
      note_failure(stored.name, events.error());
      return;
    }
    if (!events->empty()) filter_.report(cursor.name, {});
    cursor.polled = context_.enforcer.now();
    const std::scoped_lock lock(mutex_);
    if (!stored.issues.since) findings_.baselined.push_back(cursor.name);
    std::ranges::move(*events, std::back_inserter(findings_.changes));
    stored = std::move(cursor);
  }

  Result<Events> fetch_events(RepoCursor& cursor) {
    TRY(filter_.authorize(cursor.name));
    const RepoCursor before = cursor;
    const github::Route route = github::Route::to(TRY(context_.host.parse_repository(cursor.name)));
    Result<Changes> changes = changes_in(route, cursor);
    if (changes && !*changes) return Events();
    if (!changes && changes.error().status != 404) return fail(changes.error());

    const enforce::RepoInfo repository = TRY(locate(before));
    TRY(filter_.authorize(repository.name));
    if (repository.id != cursor.id) {
      return fail(ErrorKind::not_found, "it is gone, and another repository has its name",
                  "To watch that one, remove it from the watch and add it again.");
    }
    if (repository.name != cursor.name) {
      // The old name may have led to another repository.
      cursor = before;
      cursor.name = repository.name;
      changes =
          changes_in(github::Route::to(TRY(context_.host.parse_repository(cursor.name))), cursor);
    }
    Events events = TRY(std::move(changes)).value_or(Events());
    for (Event& event : events) filter_.sanitize(event, repository);
    // Past the deadline, lockdown's look-ups fail, and the texts would stay withheld permanently.
    TRY(deadline_.check());
    return events;
  }

  Result<enforce::RepoInfo> locate(const RepoCursor& cursor) {
    Result<enforce::RepoInfo> by_name = filter_.repo_fetcher().find(cursor.name);
    if (by_name ? by_name->id == cursor.id : by_name.error().status != 404) return by_name;
    Result<enforce::RepoInfo> by_id = filter_.repo_fetcher().find(cursor.id);
    return by_id || by_id.error().status != 404 ? by_id : by_name;
  }

  Result<Changes> changes_in(const github::Route& route, RepoCursor& cursor) {
    Changes changes = TRY(changed_issues(reader_, route, cursor.issues));
    const auto add = [&](Changes more) {
      if (more && !changes) changes.emplace();
      if (more) std::ranges::move(*more, std::back_inserter(*changes));
    };
    if (context_.settings.watches_commits) add(TRY(new_commits(reader_, route, cursor.commits)));
    if (context_.settings.watches_own_pulls)
      add(TRY(
          own_pull_events(reader_, route, context_.client.viewer(deadline_), cursor.own_pulls)));
    return changes;
  }

  void note_failure(const std::string& name, const Error& error) {
    if (error.kind == ErrorKind::cancelled) return;
    filter_.report(name, fail(error));
    const std::scoped_lock lock(mutex_);
    findings_.errors.push_back(filter_.error_event(name, error));
  }

  void finish_findings() {
    group_by_repository(findings_.changes);
    group_by_repository(findings_.errors);
    std::ranges::sort(findings_.baselined);
    const std::set<std::string> earlier = std::exchange(state_.failing, {});
    for (const Event& error : findings_.errors) {
      state_.failing.insert(error.repository);
      if (!earlier.contains(error.repository)) findings_.new_errors.push_back(error);
    }
  }

  WatchState& state_;
  const Context& context_;
  const ImportedCursors& imported_;
  const Deadline& deadline_;
  PageReader reader_;
  EventFilter filter_;
  std::mutex mutex_;
  std::set<std::int64_t> watched_;
  Findings findings_;
};

}  // namespace

Result<std::vector<std::string>> watched_names(const WatchState& state,
                                               const config::Settings& settings,
                                               const github::Host& host) {
  std::vector<std::string> names = state.names;
  for (const std::string& typed : settings.watched_repositories) {
    Result<github::Repository> repository = host.parse_repository(typed);
    if (!repository)
      return fail(ErrorKind::usage, "watch.repos: " + repository.error().cause,
                  repository.error().next_step);
    const std::string name = repository->full_name();
    if (std::ranges::count(names, lowered(name), lowered) == 0) names.push_back(name);
  }
  return names;
}

Result<Findings> poll(WatchState& state, const Context& context, const ImportedCursors& imported,
                      const Deadline& deadline) {
  return Poll(state, context, imported, deadline).run();
}

}  // namespace hubward::watch
