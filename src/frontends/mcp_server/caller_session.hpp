// A session gives one caller access to the tools. It owns nothing, so it is cheap to create.
#pragma once

#include <stop_token>
#include <string_view>

#include "credentials/provider.hpp"
#include "enforce/live_rules.hpp"
#include "frontends/mcp_server/capabilities.hpp"
#include "frontends/mcp_server/scopes.hpp"
#include "tools/pipeline/tool_runner.hpp"

namespace hubward::mcp_server {

struct CallerSession {
  config::Runtime runtime;
  const Capabilities& capabilities;
  enforce::LiveRules& rules;
  /// This enforcer has the start-up rules. Each call derives one with the current rules.
  const enforce::Enforcer& enforcer;
  const enforce::Caller& caller;
  github::Client& client;
  /// `scopes` is null if the token's scopes hide no tool.
  const TokenScopes* scopes = nullptr;
  /// The provider is null if the caller brings its own token.
  credentials::CredentialProvider* credential_provider = nullptr;
  api::CloneRegistry* clones = nullptr;
  /// `workspace` is null and `directory` is empty if the caller is not on this machine.
  api::Workspace* workspace = nullptr;
  Path directory;
  /// If true, an answer that comes through the MCP client counts as the user's.
  bool has_user = true;
  bool keeps_journal = true;
  /// The caller has asked for lockdown, whatever the settings say.
  bool requests_lockdown = false;

  [[nodiscard]] bool token_allows(const api::Tool& tool) const {
    return scopes == nullptr || scopes->allows(tool);
  }

  /// If the tool is not enabled, the error says why, and the attempt is logged.
  Result<const api::Tool*> find_tool(std::string_view name) const;

  /// Returns the login that must complete before the tool can work, or null if none is needed.
  [[nodiscard]] credentials::Login* login_for(const api::Tool& tool, const Json& arguments) const;

  [[nodiscard]] api::ToolResult call(const api::Tool& tool, const Json& arguments,
                                     std::stop_token cancellation, Notify progress,
                                     api::AskUser ask = {}, bool is_for_model = false) const;
};

/// Turns a failed tool result into an error, for callers that cannot return such a result.
Result<api::ToolResult> fail_on_error(api::ToolResult result);

}  // namespace hubward::mcp_server
