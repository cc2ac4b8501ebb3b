// Sends the person to GitHub's login, through their MCP client.
#pragma once

#include "credentials/login.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::server {

/// Waits for the login for `patience` at most, if the person can be reached. Otherwise the tool's
/// error will carry the invitation. Fails if a question is left open, since the client may then
/// repeat the call.
Result<> offer_login(credentials::Login& login, const mcp::ToolCall& call, Duration patience);

/// Returns once no login is under way, or at the deadline.
void await_login(const credentials::Login& login, const Deadline& deadline, const Notify& progress);

}  // namespace hubward::server
