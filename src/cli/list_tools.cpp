#include <fmt/format.h>

#include "cli/command.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "frontends/mcp_server/tool_service.hpp"

namespace hubward::cli::list_tools {
namespace {

/// How to call it: `query= [glob=]`.
std::string synopsis(const api::Tool& tool) {
  std::string words;
  for (const api::Parameter& parameter : tool.parameters) {
    words += parameter.required ? fmt::format(" {}=", parameter.name)
                                : fmt::format(" [{}=]", parameter.name);
  }
  return words;
}

Result<Exit> run(App& app) {
  const auto server =
      TRY(server::LocalServer::assemble(*TRY(app.runtime()), server::StartedBy::anyone));
  const server::CallerSession caller_session = server->caller_session();
  Terminal& terminal = app.terminal;
  if (app.args.has("--json")) {
    terminal.print(to_text(server::ToolService(caller_session).list_tools(),
                           terminal.is_interactive() ? 2 : -1));
    return Exit::done;
  }
  for (const api::Tool& tool : caller_session.capabilities.offer.tools) {
    terminal.print(fmt::format("{}\n    {} ({}, {})", synopsis(tool), tool.title, tool.toolset,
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
          .settings = "tools.toolsets tools.tools tools.exclude tools.read_only tools.features",
          .options = {{"--json", Arity::nothing, "Print the definitions that an MCP client gets"}},
          .run = run};
}

}  // namespace hubward::cli::list_tools
