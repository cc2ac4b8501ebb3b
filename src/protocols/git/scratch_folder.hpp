#pragma once

#include <memory>

#include "base/files.hpp"

namespace hubward::git {

/// Owns a private temporary folder, and removes it on destruction.
class ScratchFolder {
 public:
  /// Also removes the folders that killed processes left in `parent` more than a day ago.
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
