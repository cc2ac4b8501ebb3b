#include <fmt/format.h>

#include "cli/command.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "frontends/mcp_server/tool_service.hpp"

namespace hubward::cli::list_tools {
namespace {

/// How to call it: `query= [glob=]`.
std::string synopsis(const api::Tool& tool) {
  std::string text;
  for (const api::Parameter& parameter : tool.parameters) {
    text += parameter.required ? fmt::format(" {}=", parameter.name)
                               : fmt::format(" [{}=]", parameter.name);
  }
  return text;
}

Result<Exit> run(App& app) {
  const auto server =
      TRY(mcp_server::LocalServer::create(*TRY(app.runtime()), mcp_server::StartedBy::anyone));
  const mcp_server::CallerSession session = server->caller_session();
  if (app.args.has("--json")) {
    app.terminal.print(to_text(mcp_server::ToolService(session).list_tools(),
                               app.terminal.is_interactive() ? 2 : -1));
    return Exit::done;
  }
  for (const api::Tool& tool : session.capabilities.enabled.tools) {
    app.terminal.print(fmt::format("{}\n    {} ({}, {})", synopsis(tool), tool.title, tool.toolset,
                                   tool.mutability == api::Mutability::reads ? "reads" : "writes"),
                       tool.name);
  }
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "tools",
          .summary = "List the enabled tools",
          .example = "hubward tools --toolsets actions",
          .settings =
              "tools.toolsets tools.default_toolsets tools.tools tools.exclude tools.read_only "
              "tools.features",
          .options = {{"--json", Arity::none, "Print the definitions that an MCP client gets"}},
          .run = run};
}

}  // namespace hubward::cli::list_tools
