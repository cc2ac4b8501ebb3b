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

/// An agent may not change these files and folders. An absolute path names one of them. A relative
/// path, such as `.claude/settings.json`, matches that name in any folder.
using ProtectedPaths = std::vector<std::string>;

/// The classifier needs these to run git and inspect the commits that a push sends.
struct PushInspection {
  const Redactor& redactor;
  Deadline deadline;
  /// This is false where a rule denies every commit anyway.
  bool scans_commits = false;
};

struct ClassifierInput {
  /// This is the agent's environment, which its shell is assumed to inherit.
  const Environment& environment;
  /// The directory must be absolute.
  Path directory;
  const ProtectedPaths& protected_files;
  /// Rules have conditions on these variables.
  std::vector<std::string_view> watched_variables;
  shell::Limits limits;
  /// This is the configured GitHub host, in the form that `git::host_of` returns.
  std::string_view host = "github.com";
  /// The settings name these files as holding secrets.
  std::span<const std::string> secret_files;
  /// If not null, this receives the paths where the command may change files.
  undo::local::Footprint* footprint = nullptr;
  /// If this is null, a push is classified by its refs alone.
  const PushInspection* inspection = nullptr;
  /// This optional callback returns the default branch that GitHub last reported, or "".
  std::function<std::string(std::string_view repository)> default_branch_of;
};

}  // namespace hubward::guard
