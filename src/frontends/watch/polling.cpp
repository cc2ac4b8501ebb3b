#include "frontends/watch/polling.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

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
  Poll(WatchState& watch_state, const Context& context, const ImportedCursors& stamps,
       const Deadline& deadline)
      : watch_state_(watch_state),
        context_(context),
        stamps_(stamps),
        deadline_(deadline),
        reader_(context.client, deadline),
        screening_(context, deadline) {}

  Result<Findings> go() && {
    const std::vector<std::string> names =
        TRY(watched_names(watch_state_, context_.settings, context_.host));
    for_each_in_parallel(names, std::bind_front(&Poll::take_name, this));
    if (context_.settings.watches_subscriptions) take_subscriptions();
    std::erase_if(watch_state_.places, [this](const auto& entry) {
      return !wanted_.contains(entry.first) &&
             context_.enforcer.now() - entry.second.polled > unwatched_lifetime;
    });

    // If the quota runs out, those that have missed out go first next time.
    std::vector<RepoCursor*> places;
    places.reserve(wanted_.size());
    for (const std::int64_t id : wanted_) places.push_back(&watch_state_.places.at(id));
    std::ranges::sort(places, {},
                      [](const RepoCursor* at) { return std::tie(at->polled, at->id); });
    findings_.repositories += places.size();
    for_each_in_parallel(places, [this](RepoCursor* place) { visit(*place); });
    conclude();
    return std::move(findings_);
  }

 private:
  void take_name(const std::string& name) {
    std::unique_lock lock(mutex_);
    if (const RepoCursor* place = watch_state_.place_called(name)) {
      wanted_.insert(place->id);
      return;
    }
    lock.unlock();
    const Result<> admitted = screening_.admit(name);
    const Result<enforce::RepoInfo> found =
        admitted ? screening_.repo_fetcher().find(name) : fail(admitted.error());
    if (!found) note_failure(name, found.error());
    lock.lock();
    if (found) want(found->id, found->name, name).aliases.insert(lowered(name));
    if (!found) ++findings_.repositories;
  }

  /// While the list cannot be read, the last one is used.
  void take_subscriptions() {
    static const api::Shape fields{"id", "full_name"};
    Result<std::optional<Listing>> listing =
        reader_.list(github::Route() / "user" / "subscriptions", watch_state_.subscription_pages,
                     std::cref(fields), [](const Json& /*last*/) { return true; });
    if (!listing) note_failure(std::string(subscriptions_name), listing.error());
    if (std::optional<Listing> list = listing.value_or(std::nullopt)) {
      watch_state_.subscriptions.clear();
      for (const Json& each : list->items) {
        watch_state_.subscriptions.push_back(
            {integer_at(each, "id").value_or(0), enforce::text_at(each, "full_name")});
      }
      watch_state_.subscription_pages =
          list->is_whole ? std::move(list->pages) : std::vector<Page>();
    }
    for (const auto& [id, name] : watch_state_.subscriptions) {
      if (screening_.admit(name)) want(id, name, name);
    }
  }

  RepoCursor& want(std::int64_t id, const std::string& name, const std::string& typed) {
    wanted_.insert(id);
    const auto [entry, is_new] =
        watch_state_.places.try_emplace(id, RepoCursor{.id = id, .name = name});
    RepoCursor& place = entry->second;
    if (const auto stamp = stamps_.find(lowered(typed)); is_new && stamp != stamps_.end()) {
      place.issues.since = stamp->second;
      place.commits = {
          .has_baseline = true,
          .since =
              store::iso_time(stamp->second).substr(0, sizeof "2000-01-01T00:00:00" - 1) + 'Z'};
    }
    return place;
  }

  void visit(RepoCursor& kept) {
    RepoCursor place = kept;
    Result<Events> events = look_at(place);
    if (!events) {
      note_failure(kept.name, events.error());
      return;
    }
    if (!events->empty()) screening_.report(place.name, {});
    place.polled = context_.enforcer.now();
    const std::scoped_lock lock(mutex_);
    if (!kept.issues.since) findings_.baselined.push_back(place.name);
    std::ranges::move(*events, std::back_inserter(findings_.changes));
    kept = std::move(place);
  }

  Result<Events> look_at(RepoCursor& place) {
    TRY(screening_.admit(place.name));
    const RepoCursor before = place;
    const github::Route route = github::Route::to(TRY(context_.host.parse_repository(place.name)));
    Result<Changes> changes = changes_in(route, place);
    if (changes && !*changes) return Events();
    if (!changes && changes.error().status != 404) return fail(changes.error());

    const enforce::RepoInfo repository = TRY(whereabouts(before));
    TRY(screening_.admit(repository.name));
    if (repository.id != place.id) {
      return fail(ErrorKind::not_found, "it is gone, and another repository has its name",
                  "To watch that one, remove it from the watch and add it again.");
    }
    if (repository.name != place.name) {
      // The old name may have led to another repository.
      place = before;
      place.name = repository.name;
      changes =
          changes_in(github::Route::to(TRY(context_.host.parse_repository(place.name))), place);
    }
    Events events = TRY(std::move(changes)).value_or(Events());
    for (Event& event : events) screening_.finish(event, repository);
    // Past the deadline, lockdown's look-ups fail, and the texts would stay withheld permanently.
    TRY(deadline_.check());
    return events;
  }

  Result<enforce::RepoInfo> whereabouts(const RepoCursor& place) {
    Result<enforce::RepoInfo> by_name = screening_.repo_fetcher().find(place.name);
    if (by_name ? by_name->id == place.id : by_name.error().status != 404) return by_name;
    Result<enforce::RepoInfo> by_id = screening_.repo_fetcher().find(place.id);
    return by_id || by_id.error().status != 404 ? by_id : by_name;
  }

  Result<Changes> changes_in(const github::Route& route, RepoCursor& place) {
    Changes changes = TRY(changed_issues(reader_, route, place.issues));
    if (!context_.settings.watches_commits) return changes;
    Changes commits = TRY(new_commits(reader_, route, place.commits));
    if (!commits || !changes) return commits ? commits : changes;
    std::ranges::move(*commits, std::back_inserter(*changes));
    return changes;
  }

  void note_failure(const std::string& name, const Error& error) {
    if (error.fault == ErrorKind::cancelled) return;
    screening_.report(name, fail(error));
    const std::scoped_lock lock(mutex_);
    findings_.errors.push_back(screening_.error_in(name, error));
  }

  void conclude() {
    group_by_repository(findings_.changes);
    group_by_repository(findings_.errors);
    std::ranges::sort(findings_.baselined);
    const std::set<std::string> earlier = std::exchange(watch_state_.failing, {});
    for (const Event& error : findings_.errors) {
      watch_state_.failing.insert(error.repository);
      if (!earlier.contains(error.repository)) findings_.new_errors.push_back(error);
    }
  }

  WatchState& watch_state_;
  const Context& context_;
  const ImportedCursors& stamps_;
  const Deadline& deadline_;
  Reader reader_;
  EventFilter screening_;
  std::mutex mutex_;
  std::set<std::int64_t> wanted_;
  Findings findings_;
};

}  // namespace

Result<std::vector<std::string>> watched_names(const WatchState& watch_state,
                                               const config::Settings& settings,
                                               const github::Host& host) {
  std::vector<std::string> names = watch_state.names;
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

Result<Findings> poll(WatchState& watch_state, const Context& context,
                      const ImportedCursors& stamps, const Deadline& deadline) {
  return Poll(watch_state, context, stamps, deadline).go();
}

}  // namespace hubward::watch
