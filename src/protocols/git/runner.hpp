// Runs git on a repository that nobody is trusted to have configured. git gets a bare environment
// and no system or user settings, and runs no hook, monitor, helper or prompt.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::git {

using Config = std::vector<std::pair<std::string, std::string>>;

struct Invocation {
  std::vector<std::string> arguments;
  /// Passed in the environment, so a value is in no argv and no file.
  Config config;
  /// The one transport that git may use; with none it reaches no other repository.
  std::string protocol;
  Environment variables;
  /// Descriptors of locks that have to last as long as git does, even if hubward is killed.
  std::vector<int> locks;
  Notify progress;
  /// As in `Command`.
  std::function<bool(std::string& output)> on_output;
};

class Runner {
 public:
  Runner(Path work_tree, const Environment& environment);

  /// Returns what git printed. If it fails, the cause is git's own message.
  Result<std::string> run(Invocation invocation, const Deadline& deadline) const;

 private:
  Path work_tree_;
  Environment environment_;
};

}  // namespace hubward::git
