#include "base/text.hpp"
#include "tools/pull_requests/expected_head.hpp"

namespace hubward::tools::update_pull_request_branch {
namespace {

using Arguments = pulls::HeadArgs;

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const Json pull = TRY(pulls::fetch_at_head(args, context));
  const std::string_view home = string_at(pull, "head/repo/full_name");
  if (home.empty()) {
    return fail(ErrorKind::not_found, "the fork that held the branch was deleted",
                "Open a new pull request from another branch.");
  }
  // The merge commit lands in the head's repository, which may be a fork.
  const std::string_view branch = string_at(pull, "head/ref");
  const std::string shown = fmt::format("Merge {} at {} into {} of {}, which is the head of #{}",
                                        string_at(pull, "base/ref"), string_at(pull, "base/sha"),
                                        branch, home, args.number);
  return api::CallPlan{
      .actions = {{.effect = Effect::edit_pull_request, .repository = args.full_name()},
                  {.effect = Effect::write_files,
                   .repository = std::string(home),
                   .ref = std::string(branch)}},
      .approval_key = shown + args.head_sha,
      .preview = [text = shown](const api::Context& /*context*/) { return text; }};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Result<Json> started = context.github.put(args.pull_route() / "update-branch",
                                            {{"expected_head_sha", args.head_sha}});
  if (started) return api::Reply{.data = "Pull request branch update is in progress"};
  Error& error = started.error();
  if (error.status == 422) {
    error.next_step = contains(error.cause, "conflict")
                          ? "GitHub cannot resolve a conflict. Merge the base in a clone and push."
                          : "Read the pull request again: it may be up to date, or have moved.";
  }
  return fail(std::move(error));
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "update_pull_request_branch",
                       .title = "Update a pull request's branch",
                       .description = "Merge the base branch into a pull request's branch.",
                       .toolset = "pull_requests",
                       .mutability = api::Mutability::changes,
                       .scopes = {"repo"}},
                      {owner(), repo(), pulls::pull_number(), pulls::expected_head()}, prepare, run,
                      api::irreversible("Only a force push could remove the merge commit, and "
                                        "a revert would undo the base's changes too."));
}

}  // namespace hubward::tools::update_pull_request_branch
