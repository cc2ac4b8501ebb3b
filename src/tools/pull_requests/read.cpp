#include "tools/pull_requests/read.hpp"

#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::pulls {
namespace {

/// `list` is where the array is in the result.
Result<api::Reply> read_page(const ReadArgs& args, const api::Context& context,
                             const github::Route& route, const api::Shape& shape,
                             std::string_view list = {}) {
  github::FetchedPage fetched = TRY(context.github.fetch(args.paged(route), std::cref(shape)));
  return api::Reply{.data = std::move(fetched.body),
                    .pager = by_page(args, fetched.has_next(), list)};
}

Result<github::Route> head_commit(const ReadArgs& args, const api::Context& context) {
  const Json pull = TRY(context.github.get(args.pull_route()));
  return args.route() / "commits" / string_at(pull, "head/sha");
}

}  // namespace

Result<api::Reply> read_pull(const ReadArgs& args, const api::Context& context) {
  const Json pull = TRY(context.github.get(args.pull_route()));
  return api::Reply{.data = shaped_pull(pull)};
}

const api::Shape& status_shape() {
  static const api::Shape status{"state",       api::phrase("context"), api::prose("description?"),
                                 "target_url?", "created_at?",          "updated_at?"};
  static const api::Shape shape{"state", "sha", "total_count", {"statuses", status}};
  return shape;
}

Result<api::Reply> read_status(const ReadArgs& args, const api::Context& context) {
  const github::Route commit = TRY(head_commit(args, context));
  api::Reply reply = TRY(read_page(args, context, commit / "status", status_shape(), "statuses"));
  if (integer_at(reply.data, "total_count") == 0) {
    reply.notes.emplace_back(
        "With no statuses, the state is always pending. GitHub Actions reports to get_check_runs.");
  }
  return reply;
}

const api::Shape& check_runs_shape() {
  static const api::Shape run{"id",        api::phrase("name"), "status",      "conclusion?",
                              "html_url?", "details_url?",      "started_at?", "completed_at?"};
  static const api::Shape shape{"total_count", {"check_runs", run}};
  return shape;
}

Result<api::Reply> read_check_runs(const ReadArgs& args, const api::Context& context) {
  const github::Route commit = TRY(head_commit(args, context));
  return read_page(args, context, commit / "check-runs", check_runs_shape(), "check_runs");
}

const api::Shape& commit_shape() {
  static const api::Shape shape = api::Shape{"sha",
                                             "html_url?",
                                             api::prose("message?=commit/message"),
                                             {"author?=commit/author", shapes::signature()},
                                             "login?=author/login"}
                                      .authored_by("login");
  return shape;
}

Result<api::Reply> read_commits(const ReadArgs& args, const api::Context& context) {
  api::Reply reply = TRY(read_page(args, context, args.pull_route() / "commits", commit_shape()));
  // The login is needed only to attribute the message, so it is not shown.
  reply.selection.names = {"sha", "html_url", "message", "author"};
  return reply;
}

const api::Shape& review_shape() {
  static const api::Shape shape = api::Shape{"id",
                                             "state",
                                             api::prose("body?"),
                                             "html_url",
                                             {"user?", shapes::user()},
                                             "commit_id?",
                                             "submitted_at?",
                                             "author_association?"}
                                      .authored_by("user/login");
  return shape;
}

Result<api::Reply> read_reviews(const ReadArgs& args, const api::Context& context) {
  return read_page(args, context, args.pull_route() / "reviews", review_shape());
}

Result<api::Reply> read_comments(const ReadArgs& args, const api::Context& context) {
  return read_page(args, context, args.route() / "issues" / args.number / "comments",
                   shapes::comment());
}

}  // namespace hubward::tools::pulls
