#include "mcp/stdio.hpp"

#include <unistd.h>

#include "cli/with_hub.hpp"
#include "server/tool_service.hpp"

namespace hubward::cli::stdio {
namespace {

Result<Exit> run(const Invocation& invocation) {
  return with_hub(invocation, [&](server::Hub& hub) -> Result<Exit> {
    if (isatty(STDIN_FILENO) == 1) {
      invocation.terminal.note(
          "waiting for an MCP client on stdin. To try the tools by hand, use `hubward call`.");
    }
    hub.warm_up();
    server::ToolService service(hub);
    TRY(mcp::serve_stdio(service, STDIN_FILENO, STDOUT_FILENO, invocation.interruption));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "stdio",
          .summary = "Serve the tools to an MCP client on stdin and stdout",
          .run = run};
}

}  // namespace hubward::cli::stdio
