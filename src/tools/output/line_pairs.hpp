#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace hubward::api {

/// Returns for each new line the old one that it is, although it may have been changed or moved.
std::vector<std::optional<std::size_t>> pair_lines(std::span<const std::string_view> old_lines,
                                                   std::span<const std::string_view> new_lines);

}  // namespace hubward::api
