// What a program gives the protocol to serve. Nothing in mcp/ knows of GitHub.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::mcp {

struct Identity {
  std::string name;
  std::string version;
  std::string instructions;
};

struct ToolCall {
  std::string name;
  Json arguments;
  std::stop_token cancellation;
  Notify progress;
};

struct ToolResult {
  /// An array of content blocks.
  Json content = Json::array();
  bool is_error = false;
};

/// Called from several threads at once.
class Service {
 public:
  Service() = default;
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  virtual ~Service() = default;

  [[nodiscard]] virtual Identity identity() const = 0;

  /// The array of tool definitions, the same on every call.
  [[nodiscard]] virtual Json list_tools() const = 0;

  /// Fails only if there is no such tool. Whatever the model can act on is a result.
  virtual Result<ToolResult> call_tool(const ToolCall& call) = 0;
};

}  // namespace hubward::mcp
