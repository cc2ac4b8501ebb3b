#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "enforce/storage.hpp"
#include "frontends/watch/changes.hpp"

namespace hubward::watch {
namespace {

using enforce::text_at;

bool wants_every_page(const Json& /*last*/) { return true; }

class PullPoll {
 public:
  PullPoll(PageReader& reader, const github::Route& repository, std::int64_t number,
           PullCursor& cursor)
      : reader_(reader), repository_(repository), number_(number), cursor_(cursor) {}

  Result<Events> run(std::string_view login) && {
    const github::Route commit = repository_ / "commits" / cursor_.head;
    for (const Json& run : TRY(changed("runs", commit / "check-runs", "check_runs"))) {
      if (is_among(string_at(run, "conclusion"),
                   "failure timed_out startup_failure action_required"))
        add(run, {.kind = "check",
                  .change = "failed",
                  .time = text_at(run, "completed_at"),
                  .author = std::string(login),
                  .title = text_at(run, "name")});
    }
    for (const Json& status : TRY(changed("statuses", commit / "status", "statuses"))) {
      if (is_among(string_at(status, "state"), "failure error"))
        add(status, {.kind = "check",
                     .change = "failed",
                     .time = text_at(status, "updated_at"),
                     .author = std::string(login),
                     .title = text_at(status, "context")});
    }
    for (const Json& review :
         TRY(changed("reviews", repository_ / "pulls" / std::to_string(number_) / "reviews", ""))) {
      const std::string state = lowered(string_at(review, "state"));
      if (!is_among(state, "approved changes_requested commented") ||
          equal_ignoring_case(string_at(review, "user/login"), login))
        continue;
      add(review, {.kind = "review",
                   .change = state,
                   .time = text_at(review, "submitted_at"),
                   .author = text_at(review, "user/login"),
                   .preview = text_at(review, "body")});
    }
    return std::move(events_);
  }

 private:
  /// Returns no items if the list is as it was. `member_name` has the list within a page.
  Result<std::vector<Json>> changed(const std::string& name, const github::Route& route,
                                    std::string_view member_name) {
    const auto parse = [&](const std::string& text) -> Result<Json> {
      return member(TRY(parse_json(text)), member_name);
    };
    std::optional<Listing> listing =
        TRY(reader_.list(route, cursor_.pages[name], parse, wants_every_page));
    if (!listing) return std::vector<Json>();
    cursor_.pages[name] = listing->is_consistent ? std::move(listing->pages) : std::vector<Page>();
    return std::move(listing->items);
  }

  void add(const Json& item, Event event) {
    event.id = fmt::format("{} {} {}", event.kind, number_, integer_at(item, "id").value_or(0));
    event.number = number_;
    event.sha = cursor_.head;
    if (cursor_.seen.insert(event.id).second) events_.push_back(std::move(event));
  }

  PageReader& reader_;
  const github::Route& repository_;
  std::int64_t number_;
  PullCursor& cursor_;
  Events events_;
};

Result<> find_open_pulls(PageReader& reader, const github::Route& repository,
                         std::string_view login, OwnPullsCursor& cursor) {
  std::optional<Listing> listing = TRY(reader.list((repository / "pulls").with("state", "open"),
                                                   cursor.pages, parse_json, wants_every_page));
  if (!listing) return {};
  cursor.pages = listing->is_consistent ? std::move(listing->pages) : std::vector<Page>();
  std::map<std::int64_t, PullCursor> earlier = std::exchange(cursor.open, {});
  for (const Json& item : listing->items) {
    const std::int64_t number = integer_at(item, "number").value_or(0);
    if (!equal_ignoring_case(string_at(item, "user/login"), login) || cursor.open.contains(number))
      continue;
    PullCursor& pull = cursor.open[number] = std::move(earlier[number]);
    if (std::exchange(pull.head, text_at(item, "head/sha")) != string_at(item, "head/sha"))
      pull.pages.clear();
  }
  return {};
}

}  // namespace

Result<Changes> own_pull_events(PageReader& reader, const github::Route& repository,
                                std::string_view login, OwnPullsCursor& cursor) {
  if (login.empty()) {
    return fail(ErrorKind::failed,
                "GitHub does not say whose token this is, so your pull requests cannot be found",
                "watch.my_pulls needs a user's token.");
  }
  TRY(find_open_pulls(reader, repository, login, cursor));
  Events events;
  for (auto& [number, pull] : cursor.open)
    std::ranges::move(TRY(PullPoll(reader, repository, number, pull).run(login)),
                      std::back_inserter(events));
  if (!std::exchange(cursor.has_baseline, true) || events.empty()) return Changes();
  return events;
}

}  // namespace hubward::watch
