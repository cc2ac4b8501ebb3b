// Records what a write creates.
#include <algorithm>

#include "base/text.hpp"
#include "frontends/gateway/undo_capture/write.hpp"
#include "undo/github/resources/helpers.hpp"

namespace hubward::gateway::capture {
namespace {

namespace kinds = undo::resources;
using github::FetchedPage;
using github::Route;

constexpr std::string_view not_identified = "hubward could not tell what the request created";
/// Others may create this many issues or pull requests while one request is under way.
constexpr std::int64_t newest_compared = 20;

/// GitHub does not tell an App its own login.
bool is_by_viewer(const Json& item, const github::Api& api) {
  const std::string viewer = api.viewer();
  return viewer.empty() ? string_at(item, "user/type") == "Bot"
                        : equal_ignoring_case(string_at(item, "user/login"), viewer);
}

bool has_text_of(const Json& item, const Json& input, std::string_view field) {
  return trim(string_at(item, field)) == trim(string_at(input, field));
}

/// Sends the write, and returns the items that a list with the newest first has gained.
Result<Json> gained_at_start(const Write& write, const Route& list) {
  const Json newest = TRY(write.api.fetch(list.with("per_page", 1))).body;
  if (!write.may_have_applied()) return Json::array();
  const std::int64_t last = newest.empty() ? 0 : kinds::number_at(newest.front(), "number");
  const Json items = TRY(write.api.fetch(list.with("per_page", newest_compared))).body;
  Json gained = Json::array();
  for (const Json& item : items) {
    if (kinds::number_at(item, "number") > last) gained.push_back(item);
  }
  return gained;
}

/// Does the same for a list with the oldest first, whose length is its number of one-item pages.
Result<Json> gained_at_end(const Write& write, const Route& list) {
  const FetchedPage first = TRY(write.api.fetch(list.with("per_page", 1)));
  if (!write.may_have_applied() || (first.has_next() && !first.last_page)) return Json::array();
  const std::int64_t length = first.last_page.value_or(first.body.empty() ? 0 : 1);
  const Json items = TRY(write.api.fetch(list.with("per_page", github::max_page_size)
                                             .with("page", (length / github::max_page_size) + 1)))
                         .body;
  Json gained = Json::array();
  for (std::int64_t index = 0; const Json& item : items) {
    if (index++ >= length % github::max_page_size) gained.push_back(item);
  }
  return gained;
}

/// Returns the item that the viewer created with the input's `field`, or else adds a caveat.
std::optional<Json> own_among(const Result<Json>& gained, const Write& write,
                              std::string_view field) {
  if (!gained) {
    write.send_unrecorded(gained.error());
    return std::nullopt;
  }
  const auto is_own = [&](const Json& item) {
    // The list of issues has the pull requests too.
    return !item.contains("pull_request") && has_text_of(item, write.input, field) &&
           is_by_viewer(item, write.api);
  };
  if (std::ranges::count_if(*gained, is_own) == 1) return *std::ranges::find_if(*gained, is_own);
  write.send_unrecorded(not_identified);
  return std::nullopt;
}

/// Sends a REST write, and returns its reply if that has the member `key`.
std::optional<Json> reply_with(const Write& write, std::string_view key) {
  Result<Json> reply = write.send();
  if (reply && !member(*reply, key).is_null()) return *std::move(reply);
  write.send_unrecorded(not_identified);
  return std::nullopt;
}

void record_numbered(const Write& write, const undo::ResourceKind& kind, const Json& created) {
  write.recorder.record_creation(kind, write.address_with({{"number", member(created, "number")}}),
                                 created);
}

void create_numbered(const Write& write, const undo::ResourceKind& kind, std::string_view list) {
  const Route route = (kinds::repository_route(write.address) / list).with("state", "all");
  if (const auto created = own_among(gained_at_start(write, route), write, "title"))
    record_numbered(write, kind, *created);
}

void record_review(const Write& write, const Json& review) {
  const Json address = write.address_with({{"node", member(review, "node_id")}});
  if (string_at(review, "state") != "PENDING") {
    write.recorder.record_creation(kinds::submitted_review, address, review);
    return;
  }
  Json pending = review;
  pending["comments"] = {{"totalCount", member(write.input, "comments").size() +
                                            member(write.input, "threads").size()}};
  write.recorder.record_creation(kinds::pending_review, address, pending);
}

/// Returns "" unless a mutation's reply has exactly one object with an id.
std::string id_in_payload(const Json& reply) {
  std::vector<std::string_view> ids;
  for (const Json& payload : member(reply, "data")) {
    for (const Json& object : payload) {
      if (const std::string_view id = string_at(object, "id"); !id.empty()) ids.push_back(id);
    }
  }
  return std::string(ids.size() == 1 ? ids.front() : "");
}

/// GraphQL has its own names for the reactions.
std::string reaction_content(const Json& input) {
  const std::string content = lowered(string_at(input, "content"));
  if (content == "thumbs_up") return "+1";
  return content == "thumbs_down" ? "-1" : content;
}

/// Returns null if the viewer has not reacted with the address's content.
Result<Json> own_reaction(const Json& address, const github::Api& api) {
  const FetchedPage page = TRY(api.fetch((kinds::subject_route(address) / "reactions")
                                             .with("content", string_at(address, "content"))
                                             .with("per_page", github::max_page_size)));
  for (const Json& reaction : page.body) {
    if (is_by_viewer(reaction, api)) return reaction;
  }
  if (page.has_next()) return fail(ErrorKind::failed, "there are too many reactions");
  return Json();
}

}  // namespace

void created_numbered(const Write& write) {
  if (const auto created = reply_with(write, "number"))
    record_numbered(write, *write.inverse.kind, *created);
}

void created_comment(const Write& write) {
  const std::optional<Json> comment = reply_with(write, "id");
  if (!comment) return;
  // Some media types leave the body out of the reply.
  write.recorder.record_creation(kinds::comment,
                                 write.address_with({{"comment", member(*comment, "id")}}),
                                 comment->contains("body") ? *comment : write.input);
}

void created_gist(const Write& write) {
  if (const auto gist = reply_with(write, "id"))
    write.recorder.record_creation(kinds::gist, {{"id", member(*gist, "id")}}, *gist);
}

void created_review(const Write& write) {
  if (const auto review = reply_with(write, "node_id")) record_review(write, *review);
}

void create_issue(const Write& write) { create_numbered(write, kinds::new_issue, "issues"); }

void create_pull(const Write& write) { create_numbered(write, kinds::new_pull, "pulls"); }

void add_comment(const Write& write) {
  const Route list = kinds::issue_route(write.address) / "comments";
  const std::optional<Json> comment = own_among(gained_at_end(write, list), write, "body");
  if (!comment) return;
  write.recorder.record_creation(
      kinds::comment, write.address_with({{"on", "issues"}, {"comment", member(*comment, "id")}}),
      *comment);
}

void add_review(const Write& write) {
  const Route list = kinds::pull_route(write.address) / "reviews";
  if (const auto review = own_among(gained_at_end(write, list), write, "body"))
    record_review(write, *review);
}

void submit_review(const Write& write) {
  if (!write.send()) return;
  const bool approves = string_at(write.input, "event") == "APPROVE";
  write.recorder.record_creation(kinds::submitted_review, write.address,
                                 {{"state", approves ? "APPROVED" : "CHANGES_REQUESTED"}});
}

/// An alias could put any text into `id`, so the node has to have the body that was sent.
void add_node(const Write& write) {
  const std::string id = id_in_payload(write.send().value_or(Json()));
  if (id.empty()) {
    write.send_unrecorded(not_identified);
    return;
  }
  const Json address = write.address_with({{"node", id}});
  const auto found = write.inverse.kind->fetch_state(address, write.api);
  if (!found) {
    write.send_unrecorded(found.error());
    return;
  }
  if (!has_text_of(found->state, write.input, "body")) {
    write.send_unrecorded(not_identified);
    return;
  }
  write.recorder.record_creation(*write.inverse.kind, address, found->object);
}

/// GitHub accepts a reaction that exists already, which an undo must leave.
void add_reaction(const Write& write) {
  Json address = write.address_with({{"content", reaction_content(write.input)}});
  const Result<Json> before = own_reaction(address, write.api);
  if (!before) {
    write.send_unrecorded(before.error());
    return;
  }
  if (!before->is_null() || !write.may_have_applied()) return;
  const Result<Json> after = own_reaction(address, write.api);
  if (!after) {
    write.send_unrecorded(after.error());
    return;
  }
  if (after->is_null()) {
    write.send_unrecorded(not_identified);
    return;
  }
  address["id"] = member(*after, "id");
  write.recorder.record_creation(kinds::reaction, std::move(address), *after);
}

void create_label(const Write& write) {
  std::ignore = write.recorder.record_edit(
      {.kind = kinds::label,
       .address = write.address_with({{"name", trim(string_at(write.input, "name"))}}),
       .refetch = true},
      write.send);
}

}  // namespace hubward::gateway::capture
