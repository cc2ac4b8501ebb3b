// The files of page/ are compiled into the program.
#pragma once

#include <optional>
#include <string_view>

#include "protocols/http/exchange.hpp"

namespace hubward::console {

std::optional<http::Response> asset_at(std::string_view path);

}  // namespace hubward::console
