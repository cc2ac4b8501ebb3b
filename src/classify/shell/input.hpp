#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/redactor.hpp"
#include "protocols/shell/budget.hpp"
#include "undo/local/footprint.hpp"

namespace hubward::guard {

/// Files and folders that an agent may not change. An absolute path names one. A relative path,
/// such as `.claude/settings.json`, stands for that name in any folder.
using ProtectedPaths = std::vector<std::string>;

/// What it takes to look at the commits that a push sends, for which git is started.
struct PushInspection {
  const Redactor& redactor;
  Deadline deadline;
};

/// What surrounds a command.
struct ClassifierInput {
  /// The host's, which its shell is taken to inherit.
  const Environment& environment;
  /// Absolute.
  Path directory;
  const ProtectedPaths& protected_files;
  /// The variables that rules ask about.
  std::vector<std::string_view> watched_variables;
  shell::Limits allowance;
  /// The configured GitHub, as `git::host_of` gives it.
  std::string_view host = "github.com";
  /// The files of secrets that the settings name.
  std::span<const std::string> secret_files;
  /// Gets where the command may change files, unless it is null.
  undo::local::Footprint* footprint = nullptr;
  /// Null if a push is judged by its refs alone.
  const PushInspection* inspection = nullptr;
  /// The default branch that GitHub has last reported for a repository, or "". It may be null.
  std::function<std::string(std::string_view repository)> default_branch_of;
};

}  // namespace hubward::guard
