// These pagers cut a list between items, and add a note on how to get the rest. `list` is the
// array's key in the result, or "" if the result is the array.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/reply.hpp"
#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools {

/// Pages by the parameter `page` and the page-size parameter `size_name`.
api::Pager by_page(const PageArgs& paging, bool has_next, std::string_view list = {},
                   std::string_view size_name = "perPage");

/// Pages by the parameter `after`. The result must have `pageInfo`, and each item a cursor.
api::Pager by_cursor(std::vector<std::string> cursors, std::string_view list);

/// Truncates the list of a tool that has no paging. `advice` says what to do instead.
api::Pager truncate_only(std::string_view advice, std::string_view list = {});

/// Fetches the page of `route` that `paging` asks for, and returns it in `shape`, with `by_page`.
Result<api::Reply> fetch_page(const api::Context& context, const PageArgs& paging,
                              const github::Route& route, const api::Shape& shape,
                              std::string_view list = {}, std::string_view size_name = "perPage");

/// Returns the cursor `name` from the URL of a Link header, or "".
std::string cursor_in(std::string_view link, std::string_view name);

}  // namespace hubward::tools
