// A watcher reports the names that change in some folders.
#pragma once

#include <cstdint>
#include <map>

#include "frontends/sandbox/safe_folder.hpp"

namespace hubward::sandbox {

class ChangeWatcher {
 public:
  struct Change {
    Path folder;
    std::string name;
    /// The mask has inotify's bits. With IN_Q_OVERFLOW, changes were lost.
    std::uint32_t mask = 0;
  };

  static Result<ChangeWatcher> create();

  /// Changes will name the folder as `label`. Returns false once the system's limit is reached.
  bool watch(const SafeFolder& folder, const Path& label, std::uint32_t mask);
  /// This descriptor is readable when there are changes.
  [[nodiscard]] int descriptor() const { return inotify_.get(); }
  [[nodiscard]] std::size_t size() const { return labels_.size(); }
  std::vector<Change> take_changes();

 private:
  explicit ChangeWatcher(Descriptor inotify) : inotify_(std::move(inotify)) {}

  Descriptor inotify_;
  std::map<int, Path> labels_;
};

}  // namespace hubward::sandbox
