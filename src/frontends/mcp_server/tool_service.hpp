#pragma once

#include "frontends/mcp_server/caller_session.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::server {

/// One caller's tools, and the resources and prompts that go with them, served over MCP.
class ToolService final : public mcp::Service {
 public:
  /// Hears of each call that has been to the gate.
  using Observer = std::function<void(const gate::Tool& tool, const gate::Answer& answer)>;

  explicit ToolService(Seat seat, Observer observer = {})
      : seat_(std::move(seat)), observer_(std::move(observer)) {}

  [[nodiscard]] const mcp::Identity& identity() const override { return seat_.menu.identity; }
  [[nodiscard]] Json list_tools() const override;
  Result<mcp::ToolResult> call_tool(const mcp::ToolCall& call) override;
  [[nodiscard]] Json list_resource_templates() const override {
    return seat_.menu.resource_templates;
  }
  Result<Json> read_resource(std::string_view uri, std::stop_token cancellation) override;
  Result<Json> complete(const mcp::Completion& request) override;
  [[nodiscard]] Json list_prompts() const override { return seat_.menu.prompts; }
  Result<Json> get_prompt(std::string_view name, const Json& arguments) const override;

 private:
  Seat seat_;
  Observer observer_;
};

}  // namespace hubward::server
