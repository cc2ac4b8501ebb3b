// Puts a held call to the person, as a form in their MCP client.
#pragma once

#include <cstdint>

#include "enforce/enforcer.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::server {

enum class ElicitationResult : std::uint8_t {
  in_vain,
  /// Clients that have no user answer so by themselves, so it is no rejection.
  dismissed,
  /// In the form, or meanwhile in a terminal.
  answered,
};

ElicitationResult ask_by_form(const enforce::ApprovalRequest& request, const mcp::ToolCall& call,
                              const enforce::Enforcer& enforcer, Duration patience);

}  // namespace hubward::server
