// Adds a comment on the diff to the caller's pending review.
#pragma once

#include "tools/pull_requests/reviews.hpp"

namespace hubward::tools::pulls {

struct ReviewCommentArgs : PullArgs {
  std::string path;
  std::string body;
  std::string subject_type;
  std::int64_t line = 0;
  std::string side;
  std::int64_t start_line = 0;
  std::string start_side;
  std::string pending_id;

  [[nodiscard]] bool is_on_lines() const { return subject_type == "LINE"; }
};

Result<policy::Actions> prepare_review_comment(ReviewCommentArgs& args,
                                               const api::Context& context);
Result<api::Reply> add_review_comment(const ReviewCommentArgs& args, const api::Context& context);

api::Bindings<ReviewCommentArgs> review_comment_parameters();

}  // namespace hubward::tools::pulls
