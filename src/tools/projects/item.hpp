// A project's items. Each comes from a repository of its own, or is a draft of the project's, and
// the value of a field may come from yet another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/projects/project.hpp"

namespace hubward::tools::projects {

/// Which fields' values to show. With none, GitHub gives the title alone.
struct WithFields {
  std::vector<std::string> field_ids;
  std::vector<std::string> field_names;

  /// `route`, asking for them.
  Result<github::Route> asking(const github::Route& route, const OnProject& project,
                               const api::Context& context) const;
};

api::Binding<WithFields> fields();
api::Binding<WithFields> field_names();

bool is_draft(const Json& item);
/// `owner/name`, or "" for a draft and for an item whose content the token cannot see.
std::string repository_of(const Json& item);

/// One of GitHub's items, and each of its values, in a wrapper that tells the tool runner whose it
/// is.
Json wrapped_item(const Json& item, std::string_view account);
/// For `About::items`, where the result has such items at `path`. The tool runner takes the
/// wrappers off.
std::vector<api::Items> wrapped_items(std::string_view path = {});

}  // namespace hubward::tools::projects
