// The ways to read one issue. Each comes with the shape of its result.
#pragma once

#include "tools/api/shape.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools::issues {

struct Reading : OnIssue, Paged {
  std::size_t body_offset = 0;
};

const gate::Shape& details();
Result<gate::Reply> read_details(const Reading& arguments, const gate::Context& context);

const gate::Shape& parentage();
Result<gate::Reply> read_parent(const Reading& arguments, const gate::Context& context);

/// A list of `shapes::comment()`.
Result<gate::Reply> read_comments(const Reading& arguments, const gate::Context& context);

/// A list of `hit()`.
Result<gate::Reply> read_sub_issues(const Reading& arguments, const gate::Context& context);

/// Has `label_items("labels")`.
Result<gate::Reply> read_labels(const Reading& arguments, const gate::Context& context);

}  // namespace hubward::tools::issues
