#include "tools/pull_requests/reviewers.hpp"

namespace hubward::tools::request_copilot_review {
namespace {

Result<api::Reply> run(const pulls::PullArgs& args, const api::Context& context) {
  const std::vector<std::string> copilot = {"copilot-pull-request-reviewer[bot]"};
  Result<std::vector<std::string>> requested =
      pulls::request_reviewers(copilot, args, nullptr, context);
  if (requested) {
    return api::Reply{
        .data = "",
        .notes = {"Copilot was asked. Its review will appear in pull_request_read's get_reviews."}};
  }
  Error& error = requested.error();
  if (error.status == 403 || error.status == 404 || error.status == 422) {
    error.next_step += " This needs write access, and Copilot code review on the repository.";
  }
  return fail(std::move(error));
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "request_copilot_review",
                       .title = "Ask Copilot for a review",
                       .description = "Ask GitHub Copilot to review a pull request.",
                       .toolset = "copilot",
                       .mutability = api::Mutability::adds,
                       .scopes = {"repo"}},
                      {owner(), repo(), pulls::pull_number()},
                      repo_action<Effect::edit_pull_request>, run, inverses::copilot);
}

}  // namespace hubward::tools::request_copilot_review
