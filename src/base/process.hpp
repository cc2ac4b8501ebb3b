// Runs a program from an argv, never through a shell, and never leaves it behind.
#pragma once

#include <functional>
#include <string>
#include <string_view>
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
  /// Descriptors that stay open in the child, so that a lock lasts as long as its work does.
  std::vector<int> inherited;
  /// Called as output arrives. It may erase what it has dealt with, and returns false once it has
  /// seen enough, which ends the child with exit code 0.
  std::function<bool(std::string& output)> on_output;
  /// Called with each piece of standard error.
  Notify on_diagnostics;
  /// More output than this, unless `on_output` erases it, is an error.
  std::size_t output_limit = 256_MiB;
};

struct ProcessResult {
  /// 128 plus the signal's number for a child that was killed.
  int exit_code = 0;
  std::string output;
  /// The end of standard error.
  std::string diagnostics;
};

/// Runs the command in a session of its own. At the deadline, its whole process group is ended.
Result<ProcessResult> run(const Command& command, const Deadline& deadline);

/// Starts a program that may outlive this one, such as a browser, with no input or output. Fails if
/// it ends badly within `grace`.
Result<> launch(const Command& command, Duration grace);

/// Replaces this process, whose streams, terminal and signals so become the program's own.
Failure exec_program(const Path& program, const std::vector<std::string>& argv,
                     const Environment& environment);

}  // namespace hubward
