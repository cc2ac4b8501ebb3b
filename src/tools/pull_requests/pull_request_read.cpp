#include <fmt/format.h>

#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/pull_requests/read.hpp"

namespace hubward::tools::pull_request_read {

namespace {

using pulls::ReadArgs;

/// Content from the commits, a thread's path included, is attributed to the pull request's author.
Result<policy::Actions> prepare_head(ReadArgs& args, const api::Context& /*context*/) {
  return policy::Actions{
      {.repository = args.full_name(), .ref = fmt::format("refs/pull/{}/head", args.number)}};
}

Result<github::Route> head_commit(const ReadArgs& args, const api::Context& context) {
  const Json pull = TRY(context.github.get(args.pull_route()));
  return args.route() / "commits" / string_at(pull, "head/sha");
}

Result<api::Reply> read_pull(const ReadArgs& args, const api::Context& context) {
  const Json pull = TRY(context.github.get(args.pull_route()));
  api::Reply reply{.data = pulls::pull_shape().of(pull)};
  pulls::normalize_flags(reply.data);
  return reply;
}

const api::Shape& status_shape() {
  static const api::Shape status{"state",       api::phrase("context"), api::prose("description?"),
                                 "target_url?", "created_at?",          "updated_at?"};
  static const api::Shape shape{"state", "sha", "total_count", {"statuses", status}};
  return shape;
}

Result<api::Reply> read_status(const ReadArgs& args, const api::Context& context) {
  const github::Route commit = TRY(head_commit(args, context));
  api::Reply reply = TRY(fetch_page(context, args, commit / "status", status_shape(), "statuses"));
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
  return fetch_page(context, args, commit / "check-runs", check_runs_shape(), "check_runs");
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
  api::Reply reply = TRY(fetch_page(context, args, args.pull_route() / "commits", commit_shape()));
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
  return fetch_page(context, args, args.pull_route() / "reviews", review_shape());
}

Result<api::Reply> read_comments(const ReadArgs& args, const api::Context& context) {
  return fetch_page(context, args, args.route() / "issues" / args.number / "comments",
                    shapes::comment());
}

}  // namespace

api::Tool tool() {
  constexpr auto reads = repo_action<Effect::read, ReadArgs>;
  return api::declare<ReadArgs>(
      {.name = "pull_request_read",
       .title = "Read a pull request",
       .description = "Read a pull request. get_review_comments: threads on the code, with ids to "
                      "reply and resolve. get_comments: the conversation. CI: get_check_runs and "
                      "get_status.",
       .toolset = "pull_requests",
       .scopes = {"repo"},
       .selects_fields = true},
      {owner(), repo(), pulls::pull_number(), page(), per_page(),
       api::optional("after", &ReadArgs::after, "Cursor for get_review_comments, get_diff"),
       api::optional("path", &ReadArgs::path, "get_diff: only this file",
                     {.format = StringFormat::lenient_path})},
      {},
      {{"get", reads, read_pull, pulls::pull_shape().items()},
       {"get_diff", prepare_head, pulls::read_diff, shapes::no_prose()},
       {"get_status", prepare_head, read_status, status_shape().items()},
       {"get_files", prepare_head, pulls::read_files, shapes::no_prose()},
       {"get_commits", prepare_head, read_commits, commit_shape().items()},
       {"get_review_comments", prepare_head, pulls::read_threads, pulls::threads_shape().items()},
       {"get_reviews", reads, read_reviews, review_shape().items()},
       {"get_comments", reads, read_comments, shapes::comment().items()},
       {"get_check_runs", prepare_head, read_check_runs, check_runs_shape().items()}});
}

}  // namespace hubward::tools::pull_request_read
