#include "frontends/mcp_server/caller_session.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::mcp_server {

Result<const api::Tool*> CallerSession::find_tool(std::string_view name) const {
  const api::Tool* found = capabilities.enabled.find(name);
  if (found != nullptr && token_allows(*found)) return found;

  std::string advice;
  if (found != nullptr) {
    advice = fmt::format("The token lacks the scope {}.", describe_scopes(*found));
  } else if (!caller.is_remote()) {
    advice = why_not_enabled(name, runtime.settings);
  }
  if (advice.empty()) {
    std::vector<std::string_view> names;
    names.reserve(capabilities.enabled.tools.size());
    for (const api::Tool& tool : capabilities.enabled.tools) names.push_back(tool.name);
    advice = suggest(name, names,
                     caller.is_remote() ? "tools/list has the tools enabled for this caller." : "");
  }
  Error unknown{ErrorKind::usage, "Unknown tool: " + abridged(runtime.redactor.redacted(name)),
                advice};
  api::ToolRunner(runtime, enforcer).reject(name, caller, unknown);
  return fail(std::move(unknown));
}

credentials::Login* CallerSession::login_for(const api::Tool& tool, const Json& arguments) const {
  const bool is_local = tool.toolset == "workspace" ||
                        (tool.toolset == "checkout" && string_at(arguments, "repo").empty() &&
                         clones != nullptr && clones->has_local_default_repo());
  return is_local || credential_provider == nullptr ? nullptr : credential_provider->login();
}

api::ToolResult CallerSession::call(const api::Tool& tool, const Json& arguments,
                                    std::stop_token cancellation, Notify progress, api::AskUser ask,
                                    bool is_for_model) const {
  const Result<std::shared_ptr<const enforce::Rules>> current = rules.current();
  if (!current)
    return api::ToolRunner(runtime, enforcer).reject(tool.name, caller, current.error());
  config::Settings settings_now = (*current)->applied_to(runtime.settings);
  settings_now.lockdown |= requests_lockdown;
  const enforce::Enforcer enforcer_now = enforcer.with_settings(settings_now, (*current)->rule_set);

  if (credential_provider != nullptr) credential_provider->begin_operation();
  return api::ToolRunner(runtime.with(settings_now), enforcer_now)
      .run(tool, {.caller = caller,
                  .client = client,
                  .clones = clones,
                  .workspace = workspace,
                  .directory = directory,
                  .arguments = arguments,
                  .cancellation = std::move(cancellation),
                  .progress = std::move(progress),
                  .ask_user = std::move(ask),
                  .keeps_journal = keeps_journal,
                  .is_for_model = is_for_model});
}

Result<api::ToolResult> fail_on_error(api::ToolResult result) {
  if (!result.error_kind) return result;
  return fail(*result.error_kind, std::move(result.error));
}

}  // namespace hubward::mcp_server
