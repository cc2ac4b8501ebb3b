// Replies and reactions to a review comment.
#pragma once

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct ReplyArgs : PullArgs {
  std::int64_t comment_id = 0;
  std::string body;
  std::string reaction;
  /// GitHub takes replies only to the comment that starts a thread.
  std::int64_t first_comment_id = 0;

  [[nodiscard]] github::Route comment_route() const {
    return route() / "pulls" / "comments" / comment_id;
  }
};

Result<policy::Actions> prepare_reply(ReplyArgs& args, const api::Context& context);
Result<api::Reply> reply_or_react(const ReplyArgs& args, const api::Context& context);

}  // namespace hubward::tools::pulls
