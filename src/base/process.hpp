// Runs a program from an argv, never through a shell, and never leaves a stray child running.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward {

struct Command {
  /// The first word is an absolute path, or is looked up in the PATH of `environment`.
  std::vector<std::string> argv;
  Path directory = "/";
  Environment environment;
  std::string input;
  /// These descriptors stay open in the child, so that a lock lasts as long as its work does.
  std::vector<int> inherited;
  /// This callback runs as output arrives, and may erase what it has consumed. Returning false ends
  /// the child, and counts as exit code 0.
  std::function<bool(std::string& output)> on_output;
  Notify on_stderr;
  /// More output than this, unless `on_output` erases it, is an error.
  std::size_t output_limit = 256_MiB;
};

struct ProcessResult {
  /// A child that was killed has 128 plus the signal's number.
  int exit_code = 0;
  std::string output;
  /// Only the end of standard error is kept.
  std::string stderr_text;
};

/// Looks only in the absolute folders of PATH.
Result<Path> find_program(const std::string& name, const Environment& environment);

/// Starts the command in a new session, on the given standard streams. The caller has to reap it.
Result<pid_t> spawn(const Command& command, const std::array<int, 3>& streams);

/// Runs the command in a new session. At the deadline, its whole process group is killed.
Result<ProcessResult> run(const Command& command, const Deadline& deadline);

/// Runs the command in a new session, on the given standard streams, and returns its exit code. Its
/// process group is killed once the socket `peer` is closed or shut down.
Result<int> run_on_streams(const Command& command, const std::array<int, 3>& streams, int peer);

/// Returns the array of pointers that exec takes. It is valid as long as `strings` is.
std::vector<char*> null_terminated(const std::vector<std::string>& strings);

/// Starts a program that may outlive this one, such as a browser, with no input or output. Fails if
/// the program exits with an error within `grace`.
Result<> launch(const Command& command, Duration grace);

/// Replaces this process with the program, which inherits its streams, terminal and signals.
Failure exec_program(const Path& program, const std::vector<std::string>& argv,
                     const Environment& environment);

}  // namespace hubward
