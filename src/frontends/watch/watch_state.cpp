#include "frontends/watch/watch_state.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/storage.hpp"

namespace hubward::watch {
namespace {

using enforce::in_seconds;
using enforce::text_at;
using enforce::time_at;

constexpr std::string_view watch_table = "watch";

Json array_of(const auto& elements, const auto& stored_form) {
  Json array = Json::array();
  for (const auto& element : elements) array.push_back(stored_form(element));
  return array;
}

template <typename Elements>
Elements elements_at(const Json& record, std::string_view path, const auto& read) {
  Elements elements;
  for (const Json& element : member(record, path)) elements.insert(elements.end(), read(element));
  return elements;
}

template <typename Texts>
Texts texts_at(const Json& record, std::string_view path) {
  return elements_at<Texts>(record, path, [](const Json& text) { return text_at(text, ""); });
}

Json stored_page(const Page& page) { return {{"url", page.url}, {"etag", page.etag}}; }
Page page_from(const Json& record) { return {text_at(record, "url"), text_at(record, "etag")}; }

Json stored_pulls(const OwnPullsCursor& cursor) {
  Json record = {{"has_baseline", cursor.has_baseline},
                 {"pages", array_of(cursor.pages, stored_page)},
                 {"open", Json::array()}};
  for (const auto& [number, pull] : cursor.open) {
    Json& stored = record["open"].emplace_back(
        Json{{"number", number}, {"head", pull.head}, {"seen", pull.seen}});
    for (const auto& [name, pages] : pull.pages)
      stored["pages"][name] = array_of(pages, stored_page);
  }
  return record;
}

OwnPullsCursor pulls_from(const Json& record) {
  OwnPullsCursor cursor{member(record, "has_baseline") == true,
                        elements_at<std::vector<Page>>(record, "pages", page_from)};
  for (const Json& stored : member(record, "open")) {
    PullCursor& pull = cursor.open[integer_at(stored, "number").value_or(0)];
    pull = {text_at(stored, "head"), texts_at<std::set<std::string>>(stored, "seen")};
    for (const auto& [name, pages] : member(stored, "pages").items())
      pull.pages[name] = elements_at<std::vector<Page>>(pages, "", page_from);
  }
  return cursor;
}

Json stored_cursor(const std::pair<const std::int64_t, RepoCursor>& entry) {
  const auto& [id, name, aliases, polled, issues, commits, own_pulls] = entry.second;
  const auto seen_issue = [](const std::pair<const std::int64_t, SeenIssue>& seen) -> Json {
    return {{"number", seen.first},
            {"updated", in_seconds(seen.second.updated)},
            {"fingerprint", seen.second.fingerprint},
            {"state", seen.second.state}};
  };
  return {{"id", id},
          {"name", name},
          {"aliases", aliases},
          {"polled", in_seconds(polled)},
          {"issues",
           {{"since", issues.since ? Json(in_seconds(*issues.since)) : Json()},
            {"seen", array_of(issues.seen, seen_issue)},
            {"pages", array_of(issues.pages, stored_page)}}},
          {"commits",
           {{"has_baseline", commits.has_baseline},
            {"head", commits.head},
            {"since", commits.since},
            {"page", stored_page(commits.page)},
            {"recent", commits.recent}}},
          {"own_pulls", stored_pulls(own_pulls)}};
}

std::pair<std::int64_t, RepoCursor> cursor_from(const Json& record) {
  const auto seen_issue = [](const Json& seen) {
    return std::pair(
        integer_at(seen, "number").value_or(0),
        SeenIssue{time_at(seen, "updated"), text_at(seen, "fingerprint"), text_at(seen, "state")});
  };
  RepoCursor cursor{
      .id = integer_at(record, "id").value_or(0),
      .name = text_at(record, "name"),
      .aliases = texts_at<std::set<std::string>>(record, "aliases"),
      .polled = time_at(record, "polled"),
      .issues = {.seen = elements_at<std::map<std::int64_t, SeenIssue>>(record, "issues/seen",
                                                                        seen_issue),
                 .pages = elements_at<std::vector<Page>>(record, "issues/pages", page_from)},
      .commits = {.has_baseline = member(record, "commits/has_baseline") == true,
                  .head = text_at(record, "commits/head"),
                  .since = text_at(record, "commits/since"),
                  .page = page_from(member(record, "commits/page")),
                  .recent = texts_at<std::vector<std::string>>(record, "commits/recent")},
      .own_pulls = pulls_from(member(record, "own_pulls"))};
  if (integer_at(record, "issues/since")) cursor.issues.since = time_at(record, "issues/since");
  return {cursor.id, cursor};
}

}  // namespace

Result<WatchState> WatchState::load(store::Store& store, std::string_view host) {
  const std::string stored = TRY(store.get(watch_table, host, enforce::system_time()));
  if (stored.empty()) return WatchState();
  const Json record = enforce::parse_or_null(stored);
  if (const std::int64_t version = integer_at(record, "version").value_or(0);
      version != watch_state_format) {
    return version > watch_state_format
               ? fail(ErrorKind::refused,
                      fmt::format("the watch's state has format version {}", version),
                      "Upgrade hubward.")
               : fail(ErrorKind::failed, "the watch's state is damaged",
                      "Restore state.db, or remove it to start afresh.");
  }
  const auto subscription = [](const Json& each) {
    return Subscription{integer_at(each, "id").value_or(0), text_at(each, "name")};
  };
  const auto outbox = [](const Json& each) {
    return std::pair(
        text_at(each, "channel"),
        Outbox{elements_at<Events>(each, "events", event_from), time_at(each, "resting_until")});
  };
  return WatchState{
      .names = texts_at<decltype(names)>(record, "names"),
      .subscriptions = elements_at<decltype(subscriptions)>(record, "subscriptions", subscription),
      .subscription_pages =
          elements_at<decltype(subscription_pages)>(record, "subscription_pages", page_from),
      .cursors = elements_at<decltype(cursors)>(record, "places", cursor_from),
      .failing = texts_at<decltype(failing)>(record, "failing"),
      .outboxes = elements_at<decltype(outboxes)>(record, "outboxes", outbox)};
}

Result<> WatchState::save(store::Store& store, std::string_view host) const {
  const auto subscription = [](const Subscription& each) -> Json {
    return {{"id", each.id}, {"name", each.name}};
  };
  const auto outbox = [](const std::pair<const std::string, Outbox>& each) -> Json {
    return {{"channel", each.first},
            {"events", array_of(each.second.events, json_of)},
            {"resting_until", in_seconds(each.second.retry_at)}};
  };
  const Json record = {{"version", watch_state_format},
                       {"names", names},
                       {"subscriptions", array_of(subscriptions, subscription)},
                       {"subscription_pages", array_of(subscription_pages, stored_page)},
                       {"places", array_of(cursors, stored_cursor)},
                       {"failing", failing},
                       {"outboxes", array_of(outboxes, outbox)}};
  return store.put(watch_table, {std::string(host), to_text(record)}, enforce::system_time());
}

RepoCursor* WatchState::find_cursor(std::string_view name) {
  const std::string alias = lowered(name);
  for (auto& [id, cursor] : cursors) {
    if (cursor.aliases.contains(alias)) return &cursor;
  }
  return nullptr;
}

}  // namespace hubward::watch
