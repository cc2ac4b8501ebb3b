// These checks keep other sites out. That includes other ports of this machine, on which an agent
// can serve its own pages, and which a browser counts as the same site.
#pragma once

#include <optional>
#include <string_view>

#include "protocols/http/exchange.hpp"

namespace hubward::console {

/// Returns why a request is refused, or nullopt if it opens or comes from the console's page.
std::optional<std::string_view> cross_origin_error(const http::Request& request,
                                                   std::string_view origin);

/// Adds the headers with which a browser confines the page and isolates it from others.
http::Response with_security_headers(http::Response response);

}  // namespace hubward::console
