// One caller's way to the tools. It owns nothing, so it is cheap to make for each request.
#pragma once

#include <stop_token>
#include <string_view>

#include "credentials/provider.hpp"
#include "frontends/mcp_server/capabilities.hpp"
#include "frontends/mcp_server/live_rules.hpp"
#include "frontends/mcp_server/scopes.hpp"
#include "tools/pipeline/tool_runner.hpp"

namespace hubward::server {

struct CallerSession {
  config::Runtime runtime;
  const Capabilities& capabilities;
  LiveRules& rules;
  /// As the server has started. Each call gets them anew, by the rules of that moment.
  const enforce::Enforcer& enforcer;
  const enforce::Caller& caller;
  github::Client& client;
  /// Null where a token's scopes hide no tool.
  const TokenScopes* scopes = nullptr;
  /// Null where the caller brings the token.
  credentials::CredentialProvider* credential_provider = nullptr;
  api::CloneRegistry* clones = nullptr;
  /// Null and empty where the caller is not on this machine.
  api::Workspace* workspace = nullptr;
  Path directory;
  /// Whether an answer that comes through the MCP client counts as a person's.
  bool has_a_person = true;
  bool keeps_journal = true;
  /// Whether the caller has asked for lockdown, whatever the settings say.
  bool requests_lockdown = false;

  [[nodiscard]] bool token_allows(const api::Tool& tool) const {
    return scopes == nullptr || scopes->allow(tool);
  }

  /// If the tool is not on offer, the error says why, and the attempt is logged.
  Result<const api::Tool*> find_tool(std::string_view name) const;

  /// The login that has to be made before the tool can work; null if it needs none.
  [[nodiscard]] credentials::Login* login_for(const api::Tool& tool, const Json& arguments) const;

  [[nodiscard]] api::ToolResult call(const api::Tool& tool, const Json& arguments,
                                     std::stop_token cancellation, Notify progress,
                                     api::AskUser ask = {}) const;
};

/// For a caller that has no way to pass on an answer that is a failure.
Result<api::ToolResult> successful(api::ToolResult answer);

}  // namespace hubward::server
