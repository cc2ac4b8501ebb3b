// The enforcer starts this command when a request begins to wait.
#include "cli/command.hpp"
#include "frontends/watch/notices.hpp"

namespace hubward::cli::notify {
namespace {

/// A later request starts another process, which waits for this one.
constexpr std::chrono::hours notify_timeout{24};

Result<Exit> run(App& app) {
  credentials::GitHubSession& github = *TRY(app.github());
  store::Store& local = *TRY(app.local_store());
  const enforce::Enforcer& enforcer = *TRY(app.enforcer());
  std::vector<enforce::Storage> storages = {{local}};
  if (&enforcer.storage().store != &local) storages.push_back(enforcer.storage());
  TRY(watch::announce_requests({github.context, github.client, local, enforcer}, storages,
                               Deadline(notify_timeout, app.interruption)));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "notify",
          .summary = "Tell you of the requests that have begun to wait",
          .example = "hubward notify",
          .settings = "http.state",
          .run = run};
}

}  // namespace hubward::cli::notify
