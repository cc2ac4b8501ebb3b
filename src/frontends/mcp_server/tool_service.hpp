#pragma once

#include "frontends/mcp_server/caller_session.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp_server {

/// This service provides one caller's tools, resources and prompts over MCP.
class ToolService final : public mcp::Service {
 public:
  /// The observer is told of each call that reached the tool runner.
  using Observer = std::function<void(const api::Tool& tool, const api::ToolResult& answer)>;

  explicit ToolService(CallerSession session, Observer observer = {})
      : session_(std::move(session)), observer_(std::move(observer)) {}

  [[nodiscard]] const mcp::Identity& identity() const override {
    return session_.capabilities.identity;
  }
  [[nodiscard]] Json list_tools() const override;
  Result<mcp::ToolResult> call_tool(const mcp::ToolCall& call) override;
  [[nodiscard]] Json list_resources() const override;
  [[nodiscard]] Json list_resource_templates() const override {
    return session_.capabilities.resource_templates;
  }
  Result<Json> read_resource(std::string_view uri, std::stop_token cancellation) override;
  Result<Json> complete(const mcp::Completion& request) override;
  [[nodiscard]] Json list_prompts() const override { return session_.capabilities.prompts; }
  Result<Json> get_prompt(std::string_view name, const Json& arguments) const override;

 private:
  CallerSession session_;
  Observer observer_;
};

}  // namespace hubward::mcp_server
