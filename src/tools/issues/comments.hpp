// Comments and reactions on issues and pull requests.
#pragma once

#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct CommentArgs : IssueArgs {
  std::string body;
  std::string reaction;
  std::optional<std::int64_t> comment_id;

  /// Returns the route to the comment if `comment_id` is set, or else to the issue.
  [[nodiscard]] github::Route target_route() const {
    return comment_id ? route() / "issues" / "comments" / *comment_id : issue_route();
  }
};

inline api::Limits reaction_limits() {
  return {.choices = {"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}};
}

/// Returns the number of the issue or pull request that has the comment or review, or 0.
std::int64_t number_of_subject(const Json& comment);

/// Reacts to the issue or comment at `subject`, whose undo address is `address`. Returns the
/// reaction's `id` and `url`.
Result<Json> add_reaction(const github::Route& subject, std::string_view content, Json address,
                          const api::Context& context);

Result<policy::Actions> prepare_comment(CommentArgs& args, const api::Context& context);
Result<api::Reply> comment_or_react(const CommentArgs& args, const api::Context& context);

}  // namespace hubward::tools::issues
