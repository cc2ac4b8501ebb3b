// Keeps other sites out. They include other ports of this machine, on which an agent can serve
// pages of its own, and which a browser counts as the same site.
#pragma once

#include <optional>
#include <string_view>

#include "protocols/http/exchange.hpp"

namespace hubward::console {

/// Why a request is not from the console's own page, nor the opening of it; nothing if it is.
std::optional<std::string_view> objection_to(const http::Request& request, std::string_view origin);

/// With the headers by which a browser confines the page, and keeps other pages from it.
http::Response fenced(http::Response response);

}  // namespace hubward::console
