// MCP has two eras. The legacy revisions open with a handshake; in the modern one each request
// stands alone and names its revision. The era is decided per request, so both can share a pipe.
#pragma once

#include <cstdint>
#include <string_view>

#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

enum class ProtocolMode : std::uint8_t { legacy, modern };

inline constexpr std::string_view modern_revision = "2026-07-28";
/// The only revision in which a client may send a batch.
inline constexpr std::string_view batching_revision = "2025-03-26";

/// Fails for a modern request that lacks what its revision requires, or names one not served.
/// The transport may have been told that it `is_modern`.
RpcResult<ProtocolMode> mode_of(const Request& request, bool is_modern = false);

/// The one that a modern request names; otherwise "".
std::string_view revision_in(const Json& params);

tl::unexpected<RpcError> unsupported(std::string_view revision);

/// The client's, as a modern request states them.
const Json& capabilities_in(const Json& params);

/// The revision that a handshake settles on.
std::string_view negotiate(std::string_view requested);

/// Newest first.
Json served_revisions();

enum class Caching : std::uint8_t { not_applicable, per_caller };

/// Adds what every result of the modern era carries.
void complete_modern_result(Json& result, const Identity& identity, Caching caching);

}  // namespace hubward::mcp
