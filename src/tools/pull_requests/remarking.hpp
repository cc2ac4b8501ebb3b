// Adds a comment on the diff to the caller's pending review.
#pragma once

#include "tools/pull_requests/reviewing.hpp"

namespace hubward::tools::pulls {

struct ReviewCommentArgs : OnPull {
  std::string path;
  std::string body;
  std::string subject;
  std::int64_t line = 0;
  std::string side;
  std::int64_t start_line = 0;
  std::string start_side;
  std::string pending_id;

  [[nodiscard]] bool is_on_lines() const { return subject == "LINE"; }
};

Result<policy::Actions> prepare_remark(ReviewCommentArgs& arguments, const api::Context& context);
Result<api::Reply> remark(const ReviewCommentArgs& arguments, const api::Context& context);

api::Bindings<ReviewCommentArgs> remark_parameters();

}  // namespace hubward::tools::pulls
