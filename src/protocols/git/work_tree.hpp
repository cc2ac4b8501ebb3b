// A `WorkTree` is the user's own checkout, in which git runs with their config and identity.
#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

/// Returns the user's environment without our credentials (matched by name and by value), without
/// the variables that tie git to one repository or index, and with prompts disabled.
Environment work_tree_environment(const Environment& user, const Redactor& redactor);

struct WorkTree : GitFolder {
  /// git looks for hooks in this folder. Symlinks are not resolved.
  Path hooks;
  Environment environment;
  Deadline deadline;
  /// These entries override git's config files in every run.
  Config config;

  /// Finds the checkout that contains `directory`, without running any program that config names.
  static Result<WorkTree> find(const Path& directory, const Environment& environment,
                               const Deadline& deadline);

  [[nodiscard]] Runner runner() const;
  /// Runs git through `runner`, and returns what it printed.
  Result<std::string> run(const Strings& arguments, std::string input = {}) const;
  Result<std::string> run_line(const Strings& arguments) const;

  [[nodiscard]] WorkTree with(std::string_view variable, const Path& value) const;
};

}  // namespace hubward::git
