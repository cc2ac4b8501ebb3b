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

/// Returns `by_cursor` for the nodes of `connection`, which the result has at `list`.
api::Pager by_edges(const Json& connection, std::string_view list);

/// Says where each item of a connection has a list of its own, such as a comment's replies.
struct NestedList {
  /// The items are at `parents` in the result. A note calls one of them `parent_noun`.
  std::string_view parents;
  std::string_view parent_noun;
  /// Each item has its list at `key`, and the list's full length at `total`.
  std::string_view key;
  std::string_view total;
};

/// Applies `pager`, cuts a nested list that fills a page by itself, and notes each incomplete one.
api::Pager with_nested_list(api::Pager pager, NestedList nested);

}  // namespace hubward::tools
