#include "protocols/mcp/stdio.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/server_common.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "frontends/mcp_server/tool_service.hpp"

namespace hubward::cli::stdio {
namespace {

Result<> serve(App& app, const config::Runtime& runtime, const mcp::MessageLogger& logger) {
  const auto local_server =
      TRY(mcp_server::LocalServer::create(runtime, mcp_server::StartedBy::agent));
  local_server->warm_up();
  mcp_server::ToolService service(local_server->caller_session());
  if (runtime.settings.export_translations) {
    TRY(local_server->texts().save());
    app.terminal.note(
        fmt::format("the texts are saved in {}", local_server->texts().file().native()));
  }
  if (isatty(STDIN_FILENO) == 1) {
    app.terminal.note(
        "waiting for an MCP client on stdin. To try the tools by hand, use `hubward call`.");
  }
  return mcp::serve_stdio(service, STDIN_FILENO, STDOUT_FILENO, app.interruption, logger);
}

}  // namespace

Command command() {
  return {.name = "stdio",
          .summary = "Serve the tools to an MCP client on stdin and stdout",
          .example = "hubward stdio --toolsets issues,pull_requests",
          .settings = "github checkout tools core repos lockdown credential oauth app log",
          .run = [](App& app) { return run_server(app, serve); },
          .within_run = WithinRun::forwarded};
}

}  // namespace hubward::cli::stdio
