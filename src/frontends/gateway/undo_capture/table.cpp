// The API writes that have an inverse, by REST route and by GraphQL mutation.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/graphql.hpp"
#include "classify/github/route.hpp"
#include "frontends/gateway/undo_capture/write.hpp"
#include "protocols/graphql/document.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::gateway::capture {
namespace {

namespace kinds = undo::resources;

/// A condition rules out the forms of a request that have no inverse.
using Condition = bool (*)(const Json& input, const classify::ApiRequest& request);

/// A review that only comments can be neither deleted nor dismissed.
bool is_not_only_comment(const Json& input, const classify::ApiRequest& /*request*/) {
  return string_at(input, "event") != "COMMENT";
}

/// The request does not name the parent that the sub-issue leaves.
bool keeps_parent(const Json& input, const classify::ApiRequest& /*request*/) {
  return member(input, "replace_parent") != true && member(input, "replaceParent") != true;
}

bool selects_id(const Json& /*input*/, const classify::ApiRequest& request) {
  const Result<graphql::Document> document = graphql::parse(string_at(request.body, "query"));
  return document && std::ranges::any_of(document->operations, [&](const auto& operation) {
           return std::ranges::count(fields_of(operation, *document, graphql::Depth::all), "id",
                                     &graphql::Selection::name) > 0;
         });
}

/// The pattern's captures become members of the address.
struct RouteRow {
  std::string_view methods;
  std::string_view pattern;
  Inverse inverse;
  Condition condition = nullptr;
};

/// The input has the id of the target at `id_path`, and the target is one of `types`.
struct MutationRow {
  std::string_view names;
  std::string_view id_path;
  std::string_view types;
  Inverse inverse;
  Condition condition = nullptr;
};

// clang-format off
constexpr auto route_rows = std::to_array<RouteRow>({
  {"POST",            "repo/issues",                                 {created_numbered, &kinds::new_issue}},
  {"PATCH POST",      "repo/issues/{number}",                        {edit_issue}},
  {"POST PUT DELETE", "repo/issues/{number}/labels/**",              {edit, &kinds::issue, "label"}},
  {"POST DELETE",     "repo/issues/{number}/assignees",              {edit, &kinds::issue, "assignee"}},
  {"POST PUT DELETE", "repo/issues/{number}/issue-field-values/**",  {edit, &kinds::issue, "field"}},
  {"POST",            "repo/issues/{number}/sub_issues",             {edit, &kinds::sub_issues, "sub-issue"}, keeps_parent},
  {"DELETE",          "repo/issues/{number}/sub_issue",              {edit, &kinds::sub_issues, "sub-issue place"}},
  {"PATCH",           "repo/issues/{number}/sub_issues/priority",    {edit, &kinds::sub_issues, "place"}},
  {"POST DELETE",     "repo/issues/{number}/dependencies/blocked_by/**", {edit, &kinds::blockers, "blocker"}},

  {"POST",            "repo/pulls",                                  {created_numbered, &kinds::new_pull}},
  {"PATCH POST",      "repo/pulls/{number}",                         {edit_pull}},
  {"POST DELETE",     "repo/pulls/{number}/requested_reviewers",     {edit, &kinds::pull, "reviewer team"}},
  {"PUT",             "repo/pulls/{number}/merge",                   {merge_pull}},
  {"POST",            "repo/pulls/{number}/reviews",                 {created_review}, is_not_only_comment},
  {"POST",            "repo/pulls/{number}/reviews/#/events",        {created_review}, is_not_only_comment},

  {"POST",            "repo/issues|pulls/{number}/comments",         {created_comment}},
  {"POST",            "repo/pulls/{number}/comments/#/replies",      {created_comment}},
  {"PATCH",           "repo/issues|pulls/comments/{comment}",        {edit, &kinds::comment_text, "body"}},
  {"POST",            "repo/issues/{number}/reactions",              {add_reaction}},
  {"POST",            "repo/issues|pulls/comments/{comment}/reactions", {add_reaction}},

  {"POST",            "repo/labels",                                 {create_label}},
  {"PATCH",           "repo/labels/{name...}",                       {edit_label}},
  {"DELETE",          "repo/labels/{name...}",                       {delete_label}},
  {"PUT DELETE",      "user/starred/{repository...}",                {edit, &kinds::star}},
  {"PUT DELETE",      "repo/subscription",                           {edit, &kinds::subscription}},
  {"PUT DELETE",      "/notifications/threads/{thread}/subscription", {edit, &kinds::subscription}},
  {"POST",            "/gists",                                      {created_gist}},
  {"PATCH",           "/gists/{id}",                                 {edit_gist}},

  {"POST",            "repo/git/refs",                               {create_ref}},
  {"PATCH",           "repo/git/refs/{ref...}",                      {update_ref}},
  {"DELETE",          "repo/git/refs/{ref...}",                      {delete_ref}},
  {"PUT DELETE",      "repo/contents/**",                            {commit_file}},
});

constexpr std::string_view issue_or_pull = "Issue PullRequest";

constexpr auto mutation_rows = std::to_array<MutationRow>({
  {"createIssue",            "repositoryId", "Repository", {create_issue}},
  {"updateIssue",            "id",           "Issue",      {edit_issue}},
  {"closeIssue reopenIssue", "issueId",      "Issue",      {edit, &kinds::issue, "state"}},
  {"updateIssueIssueType",   "issueId",      "Issue",      {edit, &kinds::issue, "type"}},
  {"setIssueFieldValue createIssueFieldValue updateIssueFieldValue deleteIssueFieldValue",
                             "issueId",      "Issue",      {edit, &kinds::issue, "field"}},
  {"addSubIssue",            "issueId",      "Issue",      {edit, &kinds::sub_issues, "sub-issue"}, keeps_parent},
  {"removeSubIssue",         "issueId",      "Issue",      {edit, &kinds::sub_issues, "sub-issue place"}},
  {"reprioritizeSubIssue",   "issueId",      "Issue",      {edit, &kinds::sub_issues, "place"}},
  {"addBlockedBy removeBlockedBy", "issueId", "Issue",     {edit, &kinds::blockers, "blocker"}},
  {"addLabelsToLabelable removeLabelsFromLabelable clearLabelsFromLabelable",
                             "labelableId",  issue_or_pull, {edit, &kinds::issue, "label"}},
  {"addAssigneesToAssignable removeAssigneesFromAssignable replaceActorsForAssignable",
                             "assignableId", issue_or_pull, {edit, &kinds::issue, "assignee"}},

  {"createPullRequest",      "repositoryId",  "Repository",  {create_pull}},
  {"updatePullRequest",      "pullRequestId", "PullRequest", {edit_pull}},
  {"closePullRequest reopenPullRequest",
                             "pullRequestId", "PullRequest", {edit, &kinds::pull, "state"}},
  {"convertPullRequestToDraft markPullRequestReadyForReview",
                             "pullRequestId", "PullRequest", {edit, &kinds::pull, "draft"}},
  {"requestReviews requestReviewsByLogin",
                             "pullRequestId", "PullRequest", {edit, &kinds::pull, "reviewer team"}},
  {"mergePullRequest",       "pullRequestId", "PullRequest", {merge_pull}},
  {"addPullRequestReview",   "pullRequestId", "PullRequest", {add_review}, is_not_only_comment},
  {"submitPullRequestReview", "pullRequestReviewId", "PullRequestReview", {submit_review}, is_not_only_comment},
  {"addPullRequestReviewThread", "pullRequestReviewId", "PullRequestReview", {add_node, &kinds::thread}, selects_id},
  {"addPullRequestReviewThread", "pullRequestId", "PullRequest", {add_node, &kinds::thread}, selects_id},
  {"resolveReviewThread unresolveReviewThread",
                             "threadId", "PullRequestReviewThread", {edit, &kinds::thread, "resolution"}},

  {"addComment",             "subjectId",    issue_or_pull,       {add_comment}},
  {"updateIssueComment",     "id",           "IssueComment",      {edit_comment}},
  {"addReaction",            "subjectId",    issue_or_pull,       {add_reaction}},
  {"addDiscussionComment",   "discussionId", "Discussion",        {add_node, &kinds::discussion_comment}, selects_id},
  {"updateDiscussionComment", "commentId",   "DiscussionComment", {edit, &kinds::discussion_comment, "body"}},
  {"markDiscussionCommentAsAnswer unmarkDiscussionCommentAsAnswer",
                             "id",           "DiscussionComment", {edit, &kinds::answer, "answer"}},

  {"createLabel",            "repositoryId",   "Repository", {create_label}},
  {"updateLabel",            "id",             "Label",      {edit_label}},
  {"deleteLabel",            "id",             "Label",      {delete_label}},
  {"addStar removeStar",     "starrableId",    "Repository", {edit, &kinds::star}},
  {"updateSubscription",     "subscribableId", "Repository", {edit, &kinds::subscription}},

  {"createRef",              "repositoryId", "Repository", {create_ref}},
  {"updateRef",              "refId",        "Ref",        {update_ref}},
  {"deleteRef",              "refId",        "Ref",        {delete_ref}},
  {"createCommitOnBranch",   "branch/id",    "Ref",        {commit_on_branch}},
});
// clang-format on

/// Returns null if the path has a word in the place of a number.
Json address_in(const classify::Route& route, const classify::Captures& captures) {
  Json address = Json::object();
  if (route.scope == "repo") address["repository"] = route.target;
  for (const auto& [name, text] : captures) {
    if (!is_among(name, "number comment")) {
      address[name] = name == "ref" ? "refs/" + text : text;
    } else if (const std::optional<std::int64_t> number = parse_integer(text)) {
      address[name] = *number;
      address["on"] = lowered(route.segments.front());
    } else {
      return {};
    }
  }
  return address;
}

std::optional<Match> match_route(const classify::ApiRequest& request) {
  // GitHub may take parameters from the query too, and the recorders read only the body.
  if (!request.query.empty()) return std::nullopt;
  const classify::Route route = classify::parse_route(request.path).front();
  for (const RouteRow& row : route_rows) {
    if (!is_among(request.method, row.methods)) continue;
    const std::optional<classify::Captures> captures = route.match(row.pattern);
    Json address = captures ? address_in(route, *captures) : Json();
    if (!address.is_null() && (row.condition == nullptr || row.condition(request.body, request)))
      return Match{row.inverse, std::move(address), request.body};
  }
  return std::nullopt;
}

std::vector<classify::RootField> mutations_in(const classify::ApiRequest& request) {
  if (request.nodes == nullptr) return {};
  std::vector<classify::RootField> fields =
      classify::root_fields(classify::Parameters(request.body));
  std::erase_if(fields, [](const classify::RootField& field) {
    return !field.is_mutation || field.name == "__typename";
  });
  return fields;
}

/// This is the one mutation that can name its target without an id.
std::optional<Match> match_named_branch(const Json& input) {
  const std::string_view repository = string_at(input, "branch/repositoryNameWithOwner");
  std::string_view branch = string_at(input, "branch/branchName");
  if (repository.empty() || branch.empty()) return std::nullopt;
  consume_prefix(branch, "refs/heads/");
  return Match{{commit_on_branch},
               {{"repository", repository}, {"ref", fmt::format("refs/heads/{}", branch)}},
               input};
}

std::optional<Match> match_mutation(const classify::ApiRequest& request) {
  const std::vector<classify::RootField> mutations = mutations_in(request);
  if (mutations.size() != 1) return std::nullopt;
  const std::string& name = mutations.front().name;
  const Json& input = member(mutations.front().arguments, "input");
  for (const MutationRow& row : mutation_rows) {
    if (!is_among(name, row.names)) continue;
    const auto found = request.nodes->find(string_at(input, row.id_path));
    if (found == request.nodes->end()) continue;
    const auto& [id, node] = *found;
    if (!is_among(node.type, row.types) ||
        (row.condition != nullptr && !row.condition(input, request)))
      continue;
    Json address = kinds::make_address(node.repository, node.number, {{"node", id}});
    if (node.type == "Ref") address["ref"] = node.ref;
    return Match{row.inverse, std::move(address), input};
  }
  return name == "createCommitOnBranch" ? match_named_branch(input) : std::nullopt;
}

}  // namespace

std::optional<Match> find_inverse(const classify::ApiRequest& request) {
  return request.nodes != nullptr ? match_mutation(request) : match_route(request);
}

std::size_t count_mutations(const classify::ApiRequest& request) {
  return mutations_in(request).size();
}

}  // namespace hubward::gateway::capture
