// Commenting on an issue or a pull request, and reacting to it or to a comment.
#pragma once

#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct CommentArgs : OnIssue {
  std::string body;
  std::string reaction;
  std::optional<std::int64_t> comment_id;

  /// The comment that is named, or else the issue.
  [[nodiscard]] github::Route subject() const {
    return comment_id ? route() / "issues" / "comments" / *comment_id : issue_route();
  }
};

/// `address` is that of what is reacted to.
Result<Json> add_reaction(const github::Route& reactions, std::string_view content, Json address,
                          const api::Context& context);

Result<policy::Actions> prepare_comment(CommentArgs& arguments, const api::Context& context);
Result<api::Reply> comment_or_react(const CommentArgs& arguments, const api::Context& context);

}  // namespace hubward::tools::issues
