#include "cli/with_server.hpp"

namespace hubward::cli {

Result<Exit> with_server(const Invocation& invocation,
                         const std::function<Result<Exit>(const server::CallerSession&)>& work) {
  const config::Folders folders = TRY(config::Folders::locate(invocation.environment));
  const config::Settings settings =
      TRY(config::load_settings(folders, invocation.environment, invocation.words.settings));
  const auto hub = TRY(
      server::LocalServer::assemble({.environment = invocation.environment,
                                     .folders = folders,
                                     .settings = settings,
                                     .redactor = invocation.redactor,
                                     .warn = std::bind_front(&Terminal::warn, &invocation.terminal),
                                     .flags = invocation.words.settings},
                                    server::StartedBy::anyone));
  return work(hub->caller_session());
}

}  // namespace hubward::cli
