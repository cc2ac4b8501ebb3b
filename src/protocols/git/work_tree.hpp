// A `WorkTree` is the user's own checkout, in which git runs with their config and identity.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

/// Returns the user's environment without our credentials (matched by name and by value), without
/// the variables that tie git to one repository or index, and with prompts disabled.
Environment environment_for_work(const Environment& user, const Redactor& redactor);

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
  Result<std::string> ask(const Words& arguments, std::string input = {}) const;
  Result<std::string> ask_line(const Words& arguments) const;

  [[nodiscard]] WorkTree with(std::string_view variable, const Path& value) const;
};

}  // namespace hubward::git
