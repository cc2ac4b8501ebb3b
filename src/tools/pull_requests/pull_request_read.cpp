#include <fmt/format.h>

#include "tools/api/shared_shapes.hpp"
#include "tools/pull_requests/read.hpp"

namespace hubward::tools::pull_request_read {

namespace {

/// Content from the commits, a thread's path included, is attributed to the pull request's author.
Result<policy::Actions> prepare_head(pulls::ReadArgs& args, const api::Context& /*context*/) {
  return policy::Actions{
      {.repository = args.full_name(), .ref = fmt::format("refs/pull/{}/head", args.number)}};
}

}  // namespace

api::Tool tool() {
  using pulls::ReadArgs;
  constexpr auto reads = repo_action<Effect::read, ReadArgs>;
  return api::declare<ReadArgs>(
      {.name = "pull_request_read",
       .title = "Read a pull request",
       .description = "Read a pull request. get_review_comments: threads on the code, with ids to "
                      "reply and resolve. get_comments: the conversation. CI: get_check_runs and "
                      "get_status.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"}},
      {owner(), repo(), pulls::pull_number(), page(), per_page(),
       api::optional("after", &ReadArgs::after, "Cursor for get_review_comments, get_diff"),
       api::optional("path", &ReadArgs::path, "get_diff: only this file",
                     {.format = StringFormat::lenient_path})},
      {},
      {{"get", reads, pulls::read_pull, pulls::pull_shape().items()},
       {"get_diff", prepare_head, pulls::read_diff, shapes::no_prose()},
       {"get_status", prepare_head, pulls::read_status, pulls::status_shape().items()},
       {"get_files", prepare_head, pulls::read_files, shapes::no_prose()},
       {"get_commits", prepare_head, pulls::read_commits, pulls::commit_shape().items()},
       {"get_review_comments", prepare_head, pulls::read_threads, pulls::threads_shape().items()},
       {"get_reviews", reads, pulls::read_reviews, pulls::review_shape().items()},
       {"get_comments", reads, pulls::read_comments, shapes::comment().items()},
       {"get_check_runs", prepare_head, pulls::read_check_runs,
        pulls::check_runs_shape().items()}});
}

}  // namespace hubward::tools::pull_request_read
