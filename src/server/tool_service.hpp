#pragma once

#include "mcp/service.hpp"
#include "server/hub.hpp"

namespace hubward::server {

/// A hub's tools, served over MCP.
class ToolService final : public mcp::Service {
 public:
  explicit ToolService(Hub& hub) : hub_(hub) {}

  [[nodiscard]] mcp::Identity identity() const override;
  [[nodiscard]] Json list_tools() const override;
  Result<mcp::ToolResult> call_tool(const mcp::ToolCall& call) override;

 private:
  Hub& hub_;
};

}  // namespace hubward::server
