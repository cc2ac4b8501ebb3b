#include "tools/output/format_arguments.hpp"
#include "tools/pull_requests/expected_head.hpp"

namespace hubward::tools::merge_pull_request {
namespace {

constexpr int not_mergeable = 405;
constexpr int head_has_moved = 409;
constexpr Duration longest_pause{4000};

struct Arguments : pulls::HeadArgs {
  std::string commit_title;
  std::string commit_message;
  std::string merge_method;
  /// The advice to give if GitHub refuses the merge.
  std::string_view next_step;
  bool is_stacked = false;
};

std::string_view merge_advice(const Json& pull) {
  if (member(pull, "draft") == true) {
    return "It is a draft: call update_pull_request with draft=false.";
  }
  const std::string_view state = string_at(pull, "mergeable_state");
  if (state == "dirty") return "It conflicts with its base. Resolve that on its branch first.";
  if (state == "behind") return "It is behind its base: call update_pull_request_branch.";
  if (state == "blocked") {
    return "A required review or check is missing: see get_reviews and get_check_runs of "
           "pull_request_read.";
  }
  return "Check its mergeable_state with pull_request_read. The repository may also demand another "
         "merge_method, or a merge queue.";
}

/// The enforcer adds the description of the pull request.
std::string preview(const Arguments& args, const api::Context& /*context*/) {
  return api::format_arguments(pulls::without_blanks(
      {{"merge_method", args.merge_method.empty() ? "merge" : args.merge_method},
       {"commit_title", args.commit_title},
       {"commit_message", args.commit_message}}));
}

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const Json pull = TRY(pulls::fetch_at_head(args, context));
  args.next_step = merge_advice(pull);
  args.is_stacked = member(pull, "stack").is_object();
  return api::CallPlan{.actions = {{.effect = Effect::merge,
                                    .repository = args.full_name(),
                                    .ref = std::string(string_at(
                                        pull, args.is_stacked ? "stack/base/ref" : "base/ref")),
                                    .item = std::to_string(args.number),
                                    .variant = std::string(policy::plain_merge_variant)}},
                       .approval_key = args.head_sha,
                       .preview = std::bind_front(preview, args)};
}

/// GitHub merges a stack only in the background. This waits, and answers as a plain merge would.
Result<Json> merge_stack(const Arguments& args, const Json& request, const api::Context& context) {
  const github::Route route = args.pull_route() / "merge-async";
  Json result = TRY(context.github.put(route, request));
  const std::string id(string_at(result, "details/uuid"));
  for (Duration pause{250}; string_at(result, "status") == "pending";
       pause = std::min(2 * pause, longest_pause)) {
    context.progress("Waiting for GitHub to merge the stack");
    const Result<> waited = context.deadline.sleep(pause);
    Result<Json> next = waited ? context.github.get(route / id) : fail(waited.error());
    if (!next) {
      return fail(ErrorKind::uncertain, "GitHub has begun the merge, but: " + next.error().cause,
                  "pull_request_read shows whether it is merged.");
    }
    result = *std::move(next);
  }
  const std::string message(string_at(result, "details/message"));
  if (string_at(result, "status") == "failed")
    return fail({ErrorKind::refused, "GitHub: " + message, "", not_mergeable, message});
  return Json{{"sha", member(result, "details/sha")},
              {"merged", string_at(result, "status") == "merged"},
              {"message", message}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  static const api::Shape result_shape{"sha", "merged", "message"};
  const Json request = pulls::without_blanks({{"sha", args.head_sha},
                                              {"commit_title", args.commit_title},
                                              {"commit_message", args.commit_message},
                                              {"merge_method", args.merge_method}});
  Result<Json> merged = args.is_stacked ? merge_stack(args, request, context)
                                        : context.github.put(args.pull_route() / "merge", request);
  if (args.is_stacked)
    context.write_recorder.add_caveat("The pull requests below it in the stack are not reverted.");
  // If the outcome is uncertain, undo checks later whether the merge happened.
  if (merged || merged.error().kind == ErrorKind::uncertain) {
    context.write_recorder.record_change(undo::resources::merge,
                                         {args.address(), {{"merged", false}}, {{"merged", true}}});
  }
  if (merged) return api::Reply{.data = result_shape.of(*merged)};
  Error& error = merged.error();
  if (error.status == not_mergeable) error.next_step = args.next_step;
  if (error.status == head_has_moved) {
    error.next_step = fmt::format("Nothing was merged, since the head is no longer {}. {}",
                                  args.head_sha, pulls::new_commits_advice);
  }
  return fail(std::move(error));
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "merge_pull_request",
       .title = "Merge a pull request",
       .description = "Merge a pull request. Pass the head that you reviewed as expectedHeadSha.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {owner(), repo(), pulls::pull_number(),
       api::optional("merge_method", &Arguments::merge_method, "",
                     {.choices = {"merge", "squash", "rebase"}}),
       api::optional("commit_title", &Arguments::commit_title, "", {.format = StringFormat::prose}),
       api::optional("commit_message", &Arguments::commit_message, "",
                     {.format = StringFormat::prose}),
       pulls::expected_head()},
      prepare, run,
      {"opens a pull request that reverts the merge",
       "The merge stays in the history, and in effect until the revert is merged.", true});
}

}  // namespace hubward::tools::merge_pull_request
