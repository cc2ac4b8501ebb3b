// Commenting on an issue or a pull request, and reacting to it or to a comment.
#pragma once

#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct Commenting : OnIssue {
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
                          const gate::Context& context);

Result<policy::Actions> prepare_comment(Commenting& arguments, const gate::Context& context);
Result<gate::Reply> comment_or_react(const Commenting& arguments, const gate::Context& context);

}  // namespace hubward::tools::issues
