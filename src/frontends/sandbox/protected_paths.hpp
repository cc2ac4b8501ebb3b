// Agents and git run programs from some paths of the project. A mount protects most of them, and
// this class watches for what a mount cannot stop: a path that appears, or one that is replaced.
#pragma once

#include <set>

#include "frontends/sandbox/change_watcher.hpp"

namespace hubward::sandbox {

class ProtectedPaths {
 public:
  explicit ProtectedPaths(ChangeWatcher watcher) : watcher_(std::move(watcher)) {}

  /// The path is absent or a symlink. `is_in_use` says that a program on this machine would read
  /// it.
  void add_unmounted(const Path& path, bool is_in_use);
  void add_mounted(const Path& path);

  /// This descriptor is readable when `check` has work.
  [[nodiscard]] int changes() const { return watcher_.descriptor(); }
  /// Returns the paths that it has set aside.
  std::vector<Path> check(const Descriptor& mount_namespace);
  /// Call this when the sandbox has ended.
  void finish();

  /// Each path that was set aside has its new name.
  std::map<Path, std::string> renamed;
  /// The sandbox could write to these paths for a while.
  std::set<Path> replaced;

 private:
  struct Unmounted {
    Path path;
    /// The target is empty unless the path was a symlink.
    Path target;
    bool is_in_use = false;
  };

  void watch_above(const Path& path);
  bool set_aside_if_planted(const Unmounted& entry);

  ChangeWatcher watcher_;
  std::vector<Unmounted> unmounted_;
  struct Mounted {
    /// The inode is held open, so that its number cannot be used again.
    Descriptor opened;
    ino_t inode = 0;
  };
  std::map<Path, Mounted> mounted_;
};

}  // namespace hubward::sandbox
