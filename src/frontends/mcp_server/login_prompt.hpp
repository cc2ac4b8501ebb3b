// These functions send the user to GitHub's login through their MCP client.
#pragma once

#include "credentials/login.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp_server {

/// Waits up to `timeout` for the login, if the user can be prompted. Otherwise the tool's error
/// will carry the login prompt. Fails if an elicitation is left open, since the client may then
/// repeat the call.
Result<> prompt_login(credentials::Login& login, const mcp::ToolCall& call, Duration timeout);

/// Returns once no login is under way, or at the deadline.
void await_login(const credentials::Login& login, const Deadline& deadline, const Notify& progress);

}  // namespace hubward::mcp_server
