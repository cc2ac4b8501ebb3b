// The user is asked to approve a held call through a form in their MCP client.
#pragma once

#include <cstdint>

#include "enforce/enforcer.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp_server {

enum class ElicitationResult : std::uint8_t {
  unanswered,
  /// Clients without a user dismiss forms automatically, so this is not a rejection.
  dismissed,
  /// The user answered in the form, or meanwhile in a terminal.
  answered,
};

ElicitationResult elicit_approval(const enforce::ApprovalRequest& request,
                                  const mcp::ToolCall& call, const enforce::Enforcer& enforcer,
                                  Duration timeout);

}  // namespace hubward::mcp_server
