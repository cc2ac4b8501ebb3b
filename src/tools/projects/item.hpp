// A project's items. Each item is a draft or comes from some repository, and the value of one of
// its fields may come from yet another repository.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/projects/project.hpp"

namespace hubward::tools::projects {

/// Selects the fields whose values are shown. With none selected, GitHub returns only the title.
struct FieldSelection {
  std::vector<std::string> field_ids;
  std::vector<std::string> field_names;

  /// Returns `route` with the `fields` parameter that requests the selected fields.
  Result<github::Route> add_to(const github::Route& route, const ProjectArgs& project,
                               const api::Context& context) const;
};

api::Binding<FieldSelection> fields();
api::Binding<FieldSelection> field_names();

bool is_draft(const Json& item);
/// Returns `owner/name`, or "" for a draft and for an item whose content the token cannot see.
std::string repository_of(const Json& item);

/// Wraps the item, and each of its values, in an object that tells the tool runner its repository
/// and author.
Json wrapped_item(const Json& item, std::string_view account);
/// Declares the results of `wrapped_item` at `path`, for `ToolInfo::items`. The tool runner removes
/// the wrappers.
std::vector<api::ItemSpec> wrapped_items(std::string_view path = {});

}  // namespace hubward::tools::projects
