#pragma once

#include <span>
#include <string>

#include "tools/api/items.hpp"
#include "tools/api/reply.hpp"

namespace hubward::api {

/// Drops the fields that were not asked for, other than those that `items` need.
void select_fields(Json& data, const Selection& selection, std::span<const ItemSpec> items);

/// Keeps `names` of the result if it has one of them, and otherwise of each item in its list, and
/// then of the lists within. If no name fits, keeps everything and returns a note that says so.
std::optional<std::string> select_anywhere(Json& data, const std::vector<std::string>& names);

}  // namespace hubward::api
