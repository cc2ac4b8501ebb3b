#include "tools/api/shared_shapes.hpp"
#include "tools/issues/hits.hpp"
#include "tools/issues/labels.hpp"
#include "tools/issues/reading.hpp"

namespace hubward::tools::issue_read {

api::Tool tool() {
  using issues::ReadArgs;
  const auto reads = acts<Effect::read, ReadArgs>;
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
      {{"get", reads, issues::read_details, issues::details().items()},
       {"get_comments", reads, issues::read_comments, shapes::comment().items()},
       {"get_sub_issues", reads, issues::read_sub_issues, issues::hit().items()},
       {"get_parent", reads, issues::read_parent, issues::parentage().items()},
       {"get_labels", reads, issues::read_labels, issues::label_items("labels")}});
}

}  // namespace hubward::tools::issue_read
