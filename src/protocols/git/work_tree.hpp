// A checkout of the user's own. Unlike `Runner`, this runs git with their settings and identity.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/process.hpp"
#include "base/redactor.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::git {

using Words = std::vector<std::string>;

/// The user's environment without our credentials, by name and by value, without what ties git to
/// one repository or index, and with nothing through which it could prompt.
Environment environment_for_work(const Environment& user, const Redactor& redactor);

struct WorkTree : GitFolder {
  /// Where git looks for hooks. Symlinks are not resolved.
  Path hooks;
  Environment environment;
  Deadline deadline;

  /// The checkout that `directory` lies in. Finding it runs no program that a setting names.
  static Result<WorkTree> find(const Path& directory, const Environment& environment,
                               const Deadline& deadline);

  /// The settings that git reads here, or those of one file. Listing them runs no program either.
  Result<std::vector<Path>> settings_files() const;
  Result<std::vector<ConfigEntry>> settings_in(const Path& file) const;

  /// A command that runs no hook, reaches no other repository, and takes paths literally.
  [[nodiscard]] Command plumbing(const Words& arguments) const;

  /// Runs such a command, and returns what it printed. If it fails, the cause is git's message.
  Result<std::string> ask(const Words& arguments, std::string input = {}) const;
  Result<std::string> ask_line(const Words& arguments) const;

  [[nodiscard]] WorkTree with(std::string_view variable, const Path& value) const;
};

Result<std::string> output_of(const Command& command, const Deadline& deadline);

}  // namespace hubward::git
