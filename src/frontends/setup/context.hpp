// What setup knows of this installation, and passes on to the hosts.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/load.hpp"
#include "base/deadline.hpp"
#include "base/files.hpp"
#include "credentials/choice.hpp"

namespace hubward::setup {

using Words = std::vector<std::string>;

/// Its `flags` are the ones that the server gets too, with absolute paths.
struct Context : config::Runtime {
  Deadline deadline;

  /// Absolute, and by a name that an upgrade is likely to keep.
  Path program;
  /// The configured GitHub's, where git goes.
  std::string origin;
  /// A credential that the agent's shell does not inherit, if there is one.
  credentials::CredentialSpec credential;
  /// The parts whose offers the user has accepted.
  std::set<std::string, std::less<>> carried_over;

  static Result<Context> gather(const config::Runtime& runtime, Deadline deadline);

  [[nodiscard]] Path hook() const { return program.parent_path() / "hubward-hook"; }
  /// Puts the wrapper's folder at the front of a shell's PATH.
  [[nodiscard]] Path path_script() const { return folders.data / "path.sh"; }

  /// The variables through which the server is to get its token.
  [[nodiscard]] Words token_names() const;
  /// The other variables of hubward's that are set.
  [[nodiscard]] Words setting_names() const;

  /// Whether a host that runs `command` gets `ours`, so that its entry can stay as it is.
  [[nodiscard]] bool leads_to(std::string_view command, const Path& ours) const;
};

bool is_token_variable(std::string_view name);

/// Whether a variable or flag of that name is likely to hold a secret.
bool sounds_secret(std::string_view name);

}  // namespace hubward::setup
