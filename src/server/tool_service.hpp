#pragma once

#include "mcp/service.hpp"
#include "server/hub.hpp"

namespace hubward::server {

/// A hub's tools, and the resources and prompts that go with them, served over MCP.
class ToolService final : public mcp::Service {
 public:
  explicit ToolService(Hub& hub);

  [[nodiscard]] const mcp::Identity& identity() const override { return identity_; }
  [[nodiscard]] Json list_tools() const override;
  Result<mcp::ToolResult> call_tool(const mcp::ToolCall& call) override;
  [[nodiscard]] Json list_resource_templates() const override { return templates_; }
  Result<Json> read_resource(std::string_view uri, std::stop_token cancellation) override;
  Result<Json> complete(const mcp::Completion& request) override;
  [[nodiscard]] Json list_prompts() const override { return prompts_; }
  Result<Json> get_prompt(std::string_view name, const Json& arguments) const override;

 private:
  Hub& hub_;
  mcp::Identity identity_;
  Json templates_;
  Json prompts_;
};

}  // namespace hubward::server
