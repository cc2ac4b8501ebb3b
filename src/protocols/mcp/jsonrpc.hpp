// Parses and builds JSON-RPC 2.0 envelopes, as MCP restricts them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "base/json.hpp"

namespace hubward::mcp {

enum class RpcCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  resource_not_found = -32002,  ///< Only legacy mode uses this code.
  header_mismatch = -32020,
  unsupported_version = -32022,
};

struct RpcError {
  RpcCode code = RpcCode::internal_error;
  std::string message;
  Json data;
};

template <typename T>
using RpcResult = tl::expected<T, RpcError>;

inline tl::unexpected<RpcError> reject(RpcCode code, std::string message, Json data = {}) {
  return tl::unexpected(RpcError{code, std::move(message), std::move(data)});
}

struct Request {
  Json id;
  std::string method;
  Json params;
};

struct Notification {
  std::string method;
  Json params;
};

/// A response is the peer's answer to one of our requests.
struct Response {
  Json id;
  /// The result is null for an error.
  Json result;
};

struct Malformed {
  /// The id is null unless the message had a usable one.
  Json id;
  RpcError error;
};

using Message = std::variant<Request, Notification, Response, Malformed>;

/// Sends one message to the client.
using Send = std::function<void(const Json& message)>;

/// Sees each message, with its direction: "in" or "out". Invalid JSON arrives as a string.
using MessageLogger = std::function<void(std::string_view direction, const Json& message)>;

Message classify(Json message);

/// Ids, like progress tokens, are strings or integers.
bool is_valid_id(const Json& id);

Json response(Json id, RpcResult<Json> outcome);
Json notification(std::string_view method, Json params);

}  // namespace hubward::mcp
