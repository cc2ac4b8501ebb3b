// For the tools that give a page of one of a repository's GraphQL connections.
#pragma once

#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools {

struct Cursored : Paged {
  std::string after;

  /// `owner`, `repo`, `first` and `after`.
  [[nodiscard]] Json variables_in(const InRepository& place) const;

  static api::Binding<Cursored> after_binding();
};

/// `{LIST, pageInfo, totalCount}` with its pager, from a connection that has `edges`.
api::Reply page_of(const Json& connection, std::string_view list, const api::Shape& node);

}  // namespace hubward::tools
