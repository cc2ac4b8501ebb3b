#include <fmt/format.h>

#include "cli/server_common.hpp"
#include "frontends/mcp_server/http/serve.hpp"

namespace hubward::cli::serve_http {
namespace {

Result<> serve(App& app, const config::Runtime& runtime, const mcp::MessageLogger& tap) {
  const auto announce = [&](std::string_view endpoint) {
    app.terminal.note(fmt::format(
        "listening on {} for callers with {}.", endpoint,
        runtime.settings.is_broker ? "a key from `hubward key add`" : "a GitHub token"));
  };
  return team::serve(runtime, app.interruption, announce, tap);
}

}  // namespace

Command command() {
  return {.name = "http",
          .summary = "Serve the tools to many MCP clients over HTTP",
          .example = "hubward http --port 8082 --read-only",
          .settings =
              "github tools.toolsets tools.tools tools.exclude tools.read_only tools.features "
              "repos lockdown http log credential app",
          .run = [](App& app) { return run_server(app, serve); },
          .drains = true};
}

}  // namespace hubward::cli::serve_http
