#include <fmt/format.h>

#include "cli/server_common.hpp"
#include "frontends/mcp_server/http/serve.hpp"

namespace hubward::cli::serve_http {
namespace {

Result<> serve(App& app, const config::Runtime& runtime, const mcp::MessageLogger& logger) {
  const auto announce = [&](std::string_view endpoint) {
    app.terminal.note(fmt::format(
        "listening on {} for callers with {}.", endpoint,
        runtime.settings.is_broker ? "a key from `hubward key add`" : "a GitHub token"));
  };
  return mcp_http::serve(runtime, app.interruption, announce, logger);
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
          .graceful_shutdown = true};
}

}  // namespace hubward::cli::serve_http
