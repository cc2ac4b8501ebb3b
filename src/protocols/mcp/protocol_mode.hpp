// Legacy MCP revisions (up to 2025-11-25) open with a handshake; in the modern one each request
// names its revision. The mode is decided per request, so both can share a pipe.
#pragma once

#include <cstdint>
#include <string_view>

#include "protocols/mcp/jsonrpc.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp {

enum class ProtocolMode : std::uint8_t { legacy, modern };

inline constexpr std::string_view modern_revision = "2026-07-28";
/// Only this revision lets a client send a batch.
inline constexpr std::string_view batching_revision = "2025-03-26";

/// Fails for a modern request that lacks required members, or names an unsupported revision. The
/// transport passes `is_modern` if its headers say so.
RpcResult<ProtocolMode> mode_of(const Request& request, bool is_modern = false);

/// Returns the revision that a modern request names, or "".
std::string_view revision_in(const Json& params);

tl::unexpected<RpcError> unsupported(std::string_view revision);
tl::unexpected<RpcError> reject_batch(std::size_t max_size);

/// Returns the client's capabilities, as a modern request states them.
const Json& capabilities_in(const Json& params);

/// Returns the revision that a handshake settles on.
std::string_view negotiate(std::string_view requested);

/// Returns the newest revision first.
Json supported_revisions();

/// Adds the members that results in modern mode carry. A cacheable one is private to its caller.
void complete_modern_result(Json& result, const Identity& identity, bool is_cacheable);

}  // namespace hubward::mcp
