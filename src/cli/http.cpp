#include <fmt/format.h>

#include "cli/server_common.hpp"
#include "frontends/mcp_server/http/serve.hpp"

namespace hubward::cli::serve_http {
namespace {

Result<> serve(const Invocation& invocation, const config::Runtime& runtime,
               const mcp::MessageLogger& tap) {
  const auto announce = [&](std::string_view endpoint) {
    invocation.terminal.note(fmt::format(
        "listening on {} for callers with {}.", endpoint,
        runtime.settings.is_broker ? "a key from `hubward key add`" : "a GitHub token"));
  };
  return team::serve(runtime, invocation.interruption, announce, tap);
}

}  // namespace

Command command() {
  return {.name = "http",
          .summary = "Serve the tools to many MCP clients over HTTP",
          .run = [](const Invocation& invocation) { return run_server(invocation, serve); },
          .drains = true};
}

}  // namespace hubward::cli::serve_http
