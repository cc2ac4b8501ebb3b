// The program of `hubward run` shares its terminal, streams and process group. Signals go on to the
// program, and hubward stops and ends as the program does.
#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::run_session {

class ForegroundProgram {
 public:
  /// Call this before any thread starts, since all threads have to block the signals. The program
  /// is killed if this process is.
  static Result<ForegroundProgram> start(const std::vector<std::string>& argv,
                                         const Environment& environment);

  /// Forwards signals until the program has ended, and returns its status as waitpid gives it.
  [[nodiscard]] int wait() const;

 private:
  pid_t pid_ = 0;
  sigset_t signals_{};
};

/// Ends this process with the same exit code or signal.
[[noreturn]] void exit_like(int status);

}  // namespace hubward::run_session
