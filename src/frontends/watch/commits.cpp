// New commits are found by ancestry. Their dates say nothing of when they were pushed.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/storage.hpp"
#include "frontends/watch/changes.hpp"
#include "tools/api/shape.hpp"

namespace hubward::watch {
namespace {

constexpr int empty_repository = 409;
constexpr std::size_t max_recent_commits = 200;
constexpr std::size_t sha_prefix_length = 12;

const api::Shape& commit_fields() {
  static const api::Shape shape{"sha", "author=author/login", "message=commit/message",
                                "time=commit/committer/date"};
  return shape;
}

struct History {
  /// Oldest first.
  std::vector<Json> commits;
  bool is_rewritten = false;
};

bool is_recent(const CommitCursor& cursor, const Json& commit) {
  return std::ranges::count(cursor.recent, string_at(commit, "sha").substr(0, sha_prefix_length)) >
         0;
}

/// Both ends of the comparison are fixed, so its pages do not shift.
Result<History> history_by_compare(PageReader& reader, const github::Route& repository,
                                   std::string_view base, std::string_view head) {
  const github::Route route = (repository / "compare" / fmt::format("{}...{}", base, head))
                                  .with("per_page", github::max_page_size);
  History history;
  for (std::int64_t page = 1;; ++page) {
    const Json reply = TRY(reader.get(route.with("page", page)));
    const Json& commits = member(reply, "commits");
    if (!commits.is_array()) return fail(ErrorKind::failed, "GitHub's reply cannot be read");
    for (const Json& commit : commits) history.commits.push_back(commit_fields().of(commit));
    history.is_rewritten = integer_at(reply, "behind_by") > 0;
    if (commits.empty() || std::ssize(history.commits) >= integer_at(reply, "total_commits"))
      return history;
  }
}

/// Lists commits back to a known one, for when there is no old head to compare with.
Result<History> history_by_listing(PageReader& reader, const github::Route& repository,
                                   const CommitCursor& cursor, std::string_view head) {
  const auto is_known = std::bind_front(is_recent, std::cref(cursor));
  bool found_known = false;
  const auto parse = [&](const std::string& text) {
    Result<Json> commits = commit_fields()(text);
    found_known = commits && std::ranges::any_of(*commits, is_known);
    return commits;
  };
  Listing listing =
      TRY(reader.list((repository / "commits").with("sha", head).with("since", cursor.since), {},
                      parse, [&](const Json& /*last*/) { return !found_known; }))
          .value_or(Listing());
  listing.items.erase(std::ranges::find_if(listing.items, is_known), listing.items.end());
  std::ranges::reverse(listing.items);
  return History{std::move(listing.items), !cursor.head.empty()};
}

Event event_for_commit(const Json& commit) {
  std::string_view message = string_at(commit, "message");
  const std::string subject(take_line(message));
  return {.id = enforce::text_at(commit, "sha"),
          .kind = "commit",
          .change = "new",
          .sha = enforce::text_at(commit, "sha"),
          .time = enforce::text_at(commit, "time"),
          .author = enforce::text_at(commit, "author"),
          .title = subject,
          .preview = std::string(message)};
}

}  // namespace

Result<Changes> new_commits(PageReader& reader, const github::Route& repository,
                            CommitCursor& cursor) {
  const Result<std::optional<Json>> latest =
      reader.get((repository / "commits").with("per_page", 1), cursor.page);
  if (!latest && latest.error().status == empty_repository) {
    cursor.has_baseline = true;
    return std::nullopt;
  }
  const std::optional<Json> page = TRY(latest);
  if (!page) return std::nullopt;
  const std::string head =
      page->is_array() && !page->empty() ? enforce::text_at(page->front(), "sha") : "";
  if (head.empty()) return fail(ErrorKind::failed, "GitHub's reply names no commit");

  Events events;
  if (cursor.has_baseline && head != cursor.head) {
    Result<History> history = cursor.head.empty()
                                  ? history_by_listing(reader, repository, cursor, head)
                                  : history_by_compare(reader, repository, cursor.head, head);
    // The old head is gone, or the two have nothing in common.
    if (!history && !cursor.head.empty() &&
        (history.error().status == 404 || history.error().status == 422)) {
      history = history_by_listing(reader, repository, cursor, head);
    }
    const auto [commits, is_rewritten] = TRY(std::move(history));
    if (is_rewritten)
      events.push_back(
          {.id = cursor.head + head, .kind = "branch", .change = "rewritten", .sha = head});
    for (const Json& commit : commits) {
      if (!is_recent(cursor, commit)) events.push_back(event_for_commit(commit));
    }
  }
  std::vector<std::string> recent = std::move(cursor.recent);
  if (!cursor.has_baseline) recent.push_back(head.substr(0, sha_prefix_length));
  for (const Event& event : events) recent.push_back(event.sha.substr(0, sha_prefix_length));
  recent.erase(recent.begin(),
               recent.end() - std::ssize(std::views::take(recent, max_recent_commits)));
  cursor = {.has_baseline = true, .head = head, .page = cursor.page, .recent = std::move(recent)};
  return events;
}

}  // namespace hubward::watch
