#include <fmt/format.h>

#include "cli/with_server.hpp"
#include "frontends/mcp_server/tool_service.hpp"

namespace hubward::cli::list_tools {
namespace {

/// How to call it: `query= [glob=]`.
std::string synopsis(const gate::Tool& tool) {
  std::string words;
  for (const gate::Parameter& parameter : tool.parameters) {
    words += parameter.required ? fmt::format(" {}=", parameter.name)
                                : fmt::format(" [{}=]", parameter.name);
  }
  return words;
}

Result<Exit> run(const Invocation& invocation) {
  return with_hub(invocation, [&](const server::Seat& seat) {
    Terminal& terminal = invocation.terminal;
    if (invocation.words.has("--json")) {
      terminal.print(
          to_text(server::ToolService(seat).list_tools(), terminal.is_interactive() ? 2 : -1));
      return Exit::done;
    }
    for (const gate::Tool& tool : seat.menu.offer.tools) {
      terminal.print(fmt::format("{}\n    {} ({}, {})", synopsis(tool), tool.title, tool.toolset,
                                 tool.nature == gate::Nature::reads ? "reads" : "writes"),
                     tool.name);
    }
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "tools",
          .summary = "List the tools on offer",
          .options = {{"--json", Takes::nothing, "Print the definitions that an MCP client gets"}},
          .run = run};
}

}  // namespace hubward::cli::list_tools
