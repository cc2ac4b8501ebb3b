// Every run of git goes through this class, so the list of what it must not do exists once. git
// runs no hook, monitor or prompt, takes paths literally, and reaches no other repository.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::git {

using Strings = std::vector<std::string>;
using Config = std::vector<ConfigEntry>;

/// A profile says how much of the user's environment git sees.
enum class Profile : std::uint8_t {
  isolated,          ///< git reads no system or user config.
  user_config,       ///< git reads the user's config files, which say what is ignored.
  user_environment,  ///< git gets the environment as it is given.
};

struct Invocation {
  Strings arguments;
  /// These entries go through the environment, so no value appears in an argv or a file.
  Config config;
  /// git may use this one transport.
  std::string protocol;
  Environment variables;
  std::string input;
  /// These locks last as long as git does, even if hubward is killed.
  std::vector<int> locks;
  Notify progress;
  /// These two members work as in `Command`.
  std::function<bool(std::string& output)> on_output;
  std::size_t output_limit = Command().output_limit;
};

struct ConfigListing {
  Config entries;
  /// The entries come from these files, which are relative to the runner's directory.
  std::vector<Path> files;
  /// The first this many entries are the system's and the user's, and the rest a repository's.
  std::size_t global_count = 0;
};

class Runner {
 public:
  Runner(Profile profile, Path directory, const Environment& user);
  /// Makes an isolated runner for the repository whose work tree is `root`.
  static Runner isolated_in(const Path& root, const Environment& user);

  /// Returns what git printed. If git fails, the cause is its own message.
  Result<std::string> run(Invocation invocation, const Deadline& deadline) const;
  /// Leaves the exit code to the caller.
  Result<ProcessResult> run_unchecked(Invocation invocation, const Deadline& deadline) const;
  /// Runs `git config --list` with `options`. The runner's own overrides are not listed.
  Result<ConfigListing> list_config(const Strings& options, const Deadline& deadline) const;

  Path directory;
  Environment environment;
  /// These override git's files, and a later one overrides an earlier one.
  Config config;
};

/// Returns overrides that turn off the filters and hooks in `config`, which no single key does.
Config disable_programs(const Config& config);

}  // namespace hubward::git
