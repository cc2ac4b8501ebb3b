// The user is asked to approve a held call through a form in their MCP client.
#pragma once

#include <cstdint>

#include "enforce/enforcer.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::server {

enum class ElicitationResult : std::uint8_t {
  in_vain,
  /// Clients without a user dismiss forms automatically, so this is not a rejection.
  dismissed,
  /// The user answered in the form, or meanwhile in a terminal.
  answered,
};

ElicitationResult ask_by_form(const enforce::ApprovalRequest& request, const mcp::ToolCall& call,
                              const enforce::Enforcer& enforcer, Duration patience);

}  // namespace hubward::server
