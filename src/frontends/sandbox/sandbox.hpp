// Runs a program in a sandbox, whose only way out is the session's gateway.
#pragma once

#include "frontends/run/session.hpp"

namespace hubward::sandbox {

struct Options : run_session::SessionOptions {
  /// The sandbox gets this agent's settings and login. By default the program's name decides.
  std::string agent;
};

/// Returns the program's status as waitpid gives it. Call this before any thread starts.
Result<int> run(const config::Runtime& runtime, store::Store& store, const Options& options);

/// Says what the program could reach, and starts nothing.
Result<std::string> describe(const config::Runtime& runtime, store::Store& store,
                             const Options& options);

}  // namespace hubward::sandbox
