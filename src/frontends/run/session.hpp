// `hubward run` starts a program with a gateway of its own, which lasts as long as the program.
#pragma once

#include "credentials/github_session.hpp"
#include "frontends/run/command_socket.hpp"
#include "store/store.hpp"

namespace hubward::run_session {

struct SessionOptions {
  std::vector<std::string> argv;
  CommandSocket::Admit admit;
  /// This callback tells the user that a request waits.
  Notify on_wait;
};

/// Returns the program's status, as waitpid gives it. Call this before any thread starts.
Result<int> run(const config::Runtime& runtime, credentials::GitHubSession& github,
                store::Store& store, const SessionOptions& options);

}  // namespace hubward::run_session
