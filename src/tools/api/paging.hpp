// Pagers for lists. Each cuts between items, and says in a note how to get the rest. `list` is
// where the array is in the result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/reply.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools {

/// For `page`, and the parameter `size_name`.
api::Pager by_page(const Paged& paging, bool has_next, std::string_view list = {},
                   std::string_view size_name = "perPage");

/// For `after`, where the result has `pageInfo`. There is one cursor for each item.
api::Pager by_cursor(std::vector<std::string> cursors, std::string_view list);

/// For a tool that has no way to go on. `advice` says what to do instead.
api::Pager at_most_what_fits(std::string_view advice, std::string_view list = {});

}  // namespace hubward::tools
