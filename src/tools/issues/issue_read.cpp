#include "tools/api/shared_shapes.hpp"
#include "tools/issues/labels.hpp"
#include "tools/issues/read.hpp"
#include "tools/issues/search.hpp"

namespace hubward::tools::issue_read {

api::Tool tool() {
  using issues::ReadArgs;
  const auto reads = repo_action<Effect::read, ReadArgs>;
  return api::declare<ReadArgs>(
      {.name = "issue_read",
       .title = "Read an issue",
       .description = "Read one issue (get: body, id, fields, parent, closing pull requests), or "
                      "its comments, sub-issues, parent or labels.",
       .toolset = "issues",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"}},
      {owner(), repo(), issues::issue_number(), page(), per_page(),
       api::optional("body_offset", &ReadArgs::body_offset, "Continues a body that was cut")},
      {},
      {{"get", reads, issues::read_details, issues::details_shape().items()},
       {"get_comments", reads, issues::read_comments, shapes::comment().items()},
       {"get_sub_issues", reads, issues::read_sub_issues, issues::summary_shape().items()},
       {"get_parent", reads, issues::read_parent, issues::parent_shape().items()},
       {"get_labels", reads, issues::read_labels, issues::label_items("labels")}});
}

}  // namespace hubward::tools::issue_read
