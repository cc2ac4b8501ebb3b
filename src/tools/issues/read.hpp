// The methods of issue_read, and the shapes of their results.
#pragma once

#include "tools/api/shape.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct ReadArgs : IssueArgs, PageArgs {
  std::size_t body_offset = 0;
};

const api::Shape& details_shape();
Result<api::Reply> read_details(const ReadArgs& args, const api::Context& context);

const api::Shape& parent_shape();
Result<api::Reply> read_parent(const ReadArgs& args, const api::Context& context);

/// Returns a list of `shapes::comment()`.
Result<api::Reply> read_comments(const ReadArgs& args, const api::Context& context);

/// Returns a list of `summary_shape()`.
Result<api::Reply> read_sub_issues(const ReadArgs& args, const api::Context& context);

/// `label_items("labels")` describes the result.
Result<api::Reply> read_labels(const ReadArgs& args, const api::Context& context);

}  // namespace hubward::tools::issues
