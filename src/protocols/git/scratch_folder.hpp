#pragma once

#include <memory>

#include "base/files.hpp"

namespace hubward::git {

/// A private folder that goes with this object.
class ScratchFolder {
 public:
  /// Also clears away what a killed process left in `parent` more than a day ago.
  static Result<std::unique_ptr<ScratchFolder>> create_in(const Path& parent);

  explicit ScratchFolder(Path path) : path_(std::move(path)) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::ignore = remove_tree(path_); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace hubward::git
