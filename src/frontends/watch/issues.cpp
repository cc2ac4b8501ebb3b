// Issues come newest first, so one that is updated meanwhile moves to the front and pushes none out
// of sight. Every time here is GitHub's own.
#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/storage.hpp"
#include "frontends/watch/changes.hpp"
#include "tools/api/shape.hpp"

namespace hubward::watch {
namespace {

/// How long after its own time a change may still turn up, as GitHub's replicas lag.
constexpr std::chrono::minutes overlap{10};

/// A change is a difference in these fields. Two changes in one second share an `updated_at`.
const api::Shape& watched_fields() {
  static const api::Shape shape{"number",
                                "title",
                                "body",
                                "state",
                                "comments",
                                "locked?",
                                "draft?",
                                "created_at",
                                "updated_at",
                                "closed_at",
                                "author=user/login",
                                "labels=labels/*/name",
                                "assignees=assignees/*/login",
                                "milestone=milestone/number",
                                "pull=pull_request/url",
                                "merged_at=pull_request/merged_at"};
  return shape;
}

store::Time updated(const Json& item) { return time_in(item, "updated_at"); }

SeenIssue seen_issue_of(const Json& item) {
  const std::string_view state = string_at(item, "state") == "open" ? "open" : "closed";
  return {updated(item), sha256_hex(to_text(item)).substr(0, 16),
          std::string(member(item, "merged_at").is_string() ? "merged" : state)};
}

/// An unseen issue was last updated before `since`, so any later timestamp in it is a change.
std::string_view change_of(const Json& item, const SeenIssue& now, const SeenIssue* before,
                           store::Time since) {
  if (before == nullptr && time_in(item, "created_at") >= since) return "new";
  const bool has_ended =
      before != nullptr ? before->state != now.state : time_in(item, "closed_at") >= since;
  return now.state != "open" && has_ended ? std::string_view(now.state) : "changed";
}

Event event_for(const Json& item, const SeenIssue& now, std::string_view change) {
  Event event{.id = now.fingerprint,
              .kind = member(item, "pull").is_null() ? "issue" : "pull_request",
              .change = std::string(change),
              .number = integer_at(item, "number").value_or(0),
              .state = now.state,
              .time = enforce::text_at(item, "updated_at"),
              .author = enforce::text_at(item, "author"),
              .title = enforce::text_at(item, "title"),
              .preview = enforce::text_at(item, "body")};
  for (const Json& label : member(item, "labels"))
    event.labels.push_back(enforce::text_at(label, ""));
  return event;
}

/// Keeps the pages up to the first that reaches back before the cursor.
void keep_pages(Listing& listing, IssueCursor& cursor, store::Time since) {
  const auto last = std::ranges::find_if(listing.ends, [&](std::size_t end) {
    return end == 0 || updated(listing.items[end - 1]) < since;
  });
  listing.pages.resize(
      std::min(listing.pages.size(), static_cast<std::size_t>(last - listing.ends.begin()) + 1));
  cursor.pages = std::move(listing.pages);
}

}  // namespace

Result<Changes> changed_issues(PageReader& reader, const github::Route& repository,
                               IssueCursor& cursor) {
  const bool is_baseline = !cursor.since;
  std::optional<store::Time> bound = cursor.since;
  std::optional<Listing> listing =
      TRY(reader.list((repository / "issues")
                          .with("state", "all")
                          .with("sort", "updated")
                          .with("direction", "desc"),
                      cursor.pages,
                      [&](const std::string& text) {
                        Result<Json> items = watched_fields()(text);
                        if (!bound && items && items->is_array())
                          bound =
                              items->empty() ? store::Time() : updated(items->front()) - overlap;
                        return items;
                      },
                      [&](const Json& last) { return updated(last) >= bound; }));
  if (!listing) return std::nullopt;
  if (is_baseline && !listing->is_consistent)
    return fail(ErrorKind::failed, "its issues kept changing while they were read",
                "The next run tries again.");

  const store::Time since = bound.value_or(store::Time());
  Events events;
  for (const Json& item : listing->items) {
    const std::int64_t number = integer_at(item, "number").value_or(0);
    const SeenIssue now = seen_issue_of(item);
    const auto found = cursor.seen.find(number);
    const SeenIssue* before = found != cursor.seen.end() ? &found->second : nullptr;
    // A replica that lags may show an older state than has been reported.
    if (now.updated < since || (before != nullptr && (now.updated < before->updated ||
                                                      now.fingerprint == before->fingerprint)))
      continue;
    if (!is_baseline) events.push_back(event_for(item, now, change_of(item, now, before, since)));
    cursor.seen.insert_or_assign(number, now);
  }
  std::ranges::sort(events, {},
                    [](const Event& event) { return std::tie(event.time, event.number); });

  cursor.pages.clear();
  if (!listing->is_consistent) return events;
  const store::Time next =
      listing->items.empty() ? since : std::max(since, updated(listing->items.front()) - overlap);
  cursor.since = next;
  std::erase_if(cursor.seen, [next](const auto& seen) { return seen.second.updated < next; });
  keep_pages(*listing, cursor, next);
  return events;
}

}  // namespace hubward::watch
