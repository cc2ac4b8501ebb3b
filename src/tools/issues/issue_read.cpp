#include <fmt/format.h>

#include "base/parallel.hpp"
#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/body_pagers.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/issue.hpp"
#include "tools/issues/labels.hpp"
#include "tools/issues/search.hpp"

namespace hubward::tools::issue_read {
namespace {

struct Arguments : issues::IssueArgs, PageArgs {
  std::size_t body_offset = 0;
};

constexpr std::string_view relations_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issueOrPullRequest(number: $number) {
      ... on Issue {
        parent { number title state url author { login } repository { nameWithOwner } }
        closedByPullRequestsReferences(first: 5, includeClosedPrs: true, orderByState: true) {
          totalCount
          nodes { number title state url author { login } repository { nameWithOwner } }
        }
      }
    }
  }
})";

constexpr std::string_view parent_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issue(number: $number) {
      parent { number title state url author { login } repository { nameWithOwner } }
    }
  }
})";

/// The shape of a related issue or pull request, as GraphQL returns it.
const api::Shape& reference_shape() {
  static const api::Shape shape = api::Shape{"number",
                                             api::prose("title"),
                                             "state",
                                             "url",
                                             "repository=repository/nameWithOwner",
                                             "author?=author/login"}
                                      .authored_by("author")
                                      .in_repo("repository");
  return shape;
}

const api::Shape& details_shape() {
  static const api::Shape progress{"total", "completed", "percent_completed"};
  static const api::Shape closing_pulls{"total_count=totalCount",
                                        {"references=nodes", reference_shape()}};
  static const api::Shape shape =
      api::Shape{"id",
                 "number",
                 api::prose("title"),
                 api::prose("body?"),
                 "state",
                 "state_reason?",
                 "draft?",
                 "locked?",
                 "html_url?",
                 "repository_url",
                 {"user?", shapes::user()},
                 "author_association?",
                 "labels?=labels/*/name",
                 "assignees=assignees/*/login",
                 api::phrase("milestone?=milestone/title"),
                 "comments?",
                 {"reactions?", shapes::reactions()},
                 "created_at?",
                 "updated_at?",
                 "closed_at?",
                 "closed_by?=closed_by/login",
                 api::phrase("issue_type?=type/name"),
                 api::phrase("field_values?=issue_field_values"),
                 {"parent?", reference_shape()},
                 {"sub_issues_summary?", progress},
                 {"closed_by_pull_requests?=closedByPullRequestsReferences", closing_pulls}}
          .authored_by("user/login")
          .in_repo("repository_url");
  return shape;
}

Result<api::Reply> read_details(const Arguments& args, const api::Context& context) {
  auto [fetched, related] =
      in_parallel([&] { return context.github.get(args.issue_route()); },
                  [&] { return context.github.graphql({relations_query, args.variables()}); });
  Json issue = TRY(std::move(fetched));
  const bool has_children = integer_at(issue, "sub_issues_summary/total") > 0;
  if (!has_children) issue.erase("sub_issues_summary");
  if (related) {
    const Json& relations = member(*related, "repository/issueOrPullRequest");
    if (relations.is_object()) issue.update(relations);
  }

  api::Reply reply{.data = details_shape().of(issue),
                   .pager = issues::body_pager(args.body_offset)};
  issues::simplify_field_values(reply.data, "");
  // The query fails on older servers, which lack relations, and without a token.
  if (related) {
    reply.data["has_parent"] = reply.data.contains("parent");
    reply.data["has_children"] = has_children;
  } else {
    reply.notes.push_back(fmt::format("Its parent and closing pull requests are left out ({}).",
                                      related.error().cause));
  }
  if (issues::is_pull_request(issue)) {
    reply.notes.emplace_back("This is a pull request; pull_request_read has more details.");
  }
  return reply;
}

const api::Shape& parent_shape() {
  static const api::Shape shape{
      api::Shape::Field("parent=repository/issue/parent", reference_shape())};
  return shape;
}

Result<api::Reply> read_parent(const Arguments& args, const api::Context& context) {
  const Json data = TRY(context.github.graphql({parent_query, args.variables()}));
  return api::Reply{.data = parent_shape().of(data)};
}

Result<api::Reply> read_comments(const Arguments& args, const api::Context& context) {
  github::FetchedPage comments = TRY(context.github.fetch(
      args.paged(args.issue_route() / "comments"), std::cref(shapes::comment())));
  return api::Reply{.data = std::move(comments.body),
                    .pager = issues::bodies_pager(args, comments.has_next(), args.body_offset)};
}

Result<api::Reply> read_sub_issues(const Arguments& args, const api::Context& context) {
  api::Reply reply =
      TRY(fetch_page(context, args, args.issue_route() / "sub_issues", issues::summary_shape()));
  reply.pager = issues::with_short_bodies(std::move(reply.pager), "", "The method get");
  issues::simplify_field_values(reply.data, "");
  return reply;
}

Result<api::Reply> read_labels(const Arguments& args, const api::Context& context) {
  Json labels = Json::array();
  TRY(context.github.list(args.issue_route() / "labels", [&](const Json& label) {
    labels.push_back(issues::shaped_label(label));
    return true;
  }));
  return api::Reply{.data = {{"labels", labels}, {"totalCount", labels.size()}},
                    .pager = truncate_only("The method get names them all.", "labels")};
}

}  // namespace

api::Tool tool() {
  const auto reads = repo_action<Effect::read, Arguments>;
  return api::declare<Arguments>(
      {.name = "issue_read",
       .title = "Read an issue",
       .description = "Read one issue (get: body, id, fields, parent, closing pull requests), or "
                      "its comments, sub-issues, parent or labels.",
       .toolset = "issues",
       .scopes = {"repo"},
       .selects_fields = true},
      {owner(), repo(), issues::issue_number(), page(), per_page(),
       api::optional("body_offset", &Arguments::body_offset, "Continues a body that was cut")},
      {},
      {{"get", reads, read_details, details_shape().items()},
       {"get_comments", reads, read_comments, shapes::comment().items()},
       {"get_sub_issues", reads, read_sub_issues, issues::summary_shape().items()},
       {"get_parent", reads, read_parent, parent_shape().items()},
       {"get_labels", reads, read_labels, issues::label_items("labels")}});
}

}  // namespace hubward::tools::issue_read
