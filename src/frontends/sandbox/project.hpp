// The project is the checkout in which the sandbox starts, with its work trees, or else the folder.
#pragma once

#include <optional>

#include "base/config/runtime.hpp"
#include "protocols/git/config_file.hpp"

namespace hubward::sandbox {

struct Project {
  static Result<Project> find(const config::Runtime& runtime);

  /// Returns the root that holds `path`, or else the folder in which the session started.
  [[nodiscard]] Path root_of(const Path& path) const;
  /// Returns the real paths of all that the sandbox may write to.
  [[nodiscard]] std::vector<Path> shared_folders() const;
  /// Returns `user` with no folder on PATH that the sandbox can write to. Programs that run outside
  /// get this environment.
  [[nodiscard]] Environment with_trusted_path(Environment user) const;

  Path directory;
  /// The sandbox may write to these folders. The first is the main work tree.
  std::vector<Path> roots;
  /// The user has added these paths.
  std::vector<Path> further_writable;
  /// The list has the git folder of the checkout, and of the others that lie just below the root.
  std::vector<Path> git_folders;
  /// The project's caches and its agents' state are kept in this folder.
  Path lasting_folder;
};

}  // namespace hubward::sandbox
