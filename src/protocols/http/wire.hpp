// Serialises replies as HTTP/1.1.
#pragma once

#include <cstdint>

#include "protocols/http/exchange.hpp"

namespace hubward::http {

/// The framing tells the client where the body ends.
enum class Framing : std::uint8_t { length, chunks, closing };

std::string format_head(const Response& response, Framing framing, bool keeps_alive);

/// An empty piece gives the last chunk.
std::string format_chunk(std::string_view piece);

}  // namespace hubward::http
