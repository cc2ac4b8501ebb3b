// These helpers serve the tools that return one page of a repository's GraphQL connection.
#pragma once

#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools {

struct CursorArgs : PageArgs {
  std::string after;

  /// Returns the variables `owner`, `repo`, `first` and `after`.
  [[nodiscard]] Json variables_in(const RepoArgs& repository) const;

  static api::Binding<CursorArgs> after_binding();
};

/// Returns `{LIST, pageInfo, totalCount}` and its pager. `connection` must have `edges`.
api::Reply connection_page(const Json& connection, std::string_view list, const api::Shape& node);

}  // namespace hubward::tools
