#include <algorithm>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "frontends/mcp_server/scopes.hpp"
#include "frontends/mcp_server/selection.hpp"

namespace hubward::cli::list_scopes {
namespace {

using ToolsByScope = std::map<std::string_view, std::vector<std::string_view>>;

std::vector<std::string_view> scopes_in(const ToolsByScope& users) {
  std::vector<std::string_view> scopes;
  scopes.reserve(users.size());
  for (const auto& entry : users) scopes.push_back(entry.first);
  return scopes;
}

/// With the fields of github-mcp-server's.
Json as_json(const server::EnabledTools& offer, const ToolsByScope& users, bool read_only) {
  Json tools = Json::array();
  Json scopes_by_tool = Json::object();
  for (const api::Tool& tool : offer.tools) {
    tools.push_back({{"name", tool.name},
                     {"toolset", tool.toolset},
                     {"read_only", tool.mutability == api::Mutability::reads},
                     {"required_scopes", tool.scopes}});
    if (!tool.scopes.empty()) tools.back()["accepted_scopes"] = server::accepted_scopes(tool);
    scopes_by_tool[tool.name] = tool.scopes;
  }
  Json tools_by_scope = Json::object();
  for (const auto& [scope, names] : users) tools_by_scope[scope] = names;
  return {{"tools", tools},
          {"unique_scopes", scopes_in(users)},
          {"scopes_by_tool", scopes_by_tool},
          {"tools_by_scope", tools_by_scope},
          {"enabled_toolsets", offer.toolsets},
          {"read_only", read_only}};
}

void print_tools(Terminal& terminal, std::vector<api::Tool> tools) {
  std::ranges::sort(tools, {},
                    [](const api::Tool& tool) { return std::pair(tool.toolset, tool.name); });
  std::string_view toolset;
  for (const api::Tool& tool : tools) {
    if (std::exchange(toolset, tool.toolset) != tool.toolset) terminal.print("", toolset);
    terminal.print(fmt::format("  {:<36} {:<6} {}", tool.name,
                               tool.mutability == api::Mutability::reads ? "reads" : "writes",
                               tool.scopes.empty() ? "no scope" : server::scopes_in_words(tool)));
  }
  terminal.print("");
}

Result<Exit> run(App& app) {
  const ParsedArgs& args = app.args;
  Terminal& terminal = app.terminal;
  const std::string format = TRY(config::choose(
      "text json summary", args.has("--output") ? args.one("--output") : "text", "--output"));
  const config::Runtime& runtime = *TRY(app.runtime());
  server::EnabledTools offer = TRY(server::select_tools(runtime.settings, app.warn()));
  std::ranges::sort(offer.tools, {}, &api::Tool::name);
  std::ranges::sort(offer.toolsets);

  ToolsByScope users;
  for (const api::Tool& tool : offer.tools) {
    for (const std::string_view scope : tool.scopes) users[scope].push_back(tool.name);
  }
  if (format == "json") {
    terminal.print(to_text(as_json(offer, users, runtime.settings.read_only), 2));
    return Exit::done;
  }
  if (format == "text") print_tools(terminal, std::move(offer.tools));
  terminal.print(
      users.empty() ? "These tools need no scope."
                    : fmt::format("Scopes for these tools: {}", fmt::join(scopes_in(users), ", ")));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "list-scopes",
          .summary = "List the scopes of a classic token that the selected tools need",
          .example = "hubward list-scopes --toolsets all",
          .settings = "tools.toolsets tools.tools tools.exclude tools.read_only tools.features",
          .options = {{"--output", Arity::value, "text (the default), json or summary", "-o"}},
          .run = run};
}

}  // namespace hubward::cli::list_scopes
