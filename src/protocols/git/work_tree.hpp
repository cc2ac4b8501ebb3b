// A `WorkTree` is a checkout of the user's own, in which git runs with their config and identity.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

/// The user's environment without our credentials, by name and by value, without what ties git to
/// one repository or index, and with nothing through which it could prompt.
Environment environment_for_work(const Environment& user, const Redactor& redactor);

struct WorkTree : GitFolder {
  /// Where git looks for hooks. Symlinks are not resolved.
  Path hooks;
  Environment environment;
  Deadline deadline;
  /// These override git's files in every run.
  Config config;

  /// The checkout that `directory` lies in. Finding it runs no program that a setting names.
  static Result<WorkTree> find(const Path& directory, const Environment& environment,
                               const Deadline& deadline);

  [[nodiscard]] Runner runner() const;
  /// Runs git through `runner`, and returns what it printed.
  Result<std::string> ask(const Words& arguments, std::string input = {}) const;
  Result<std::string> ask_line(const Words& arguments) const;

  [[nodiscard]] WorkTree with(std::string_view variable, const Path& value) const;
};

}  // namespace hubward::git
