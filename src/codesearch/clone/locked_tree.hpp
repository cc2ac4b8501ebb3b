#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "codesearch/clone/tree.hpp"

namespace hubward::clone {

inline constexpr std::size_t max_file_bytes = 16_MiB;

/// The files of one commit. No process can update them while this object exists.
class LockedTree {
 public:
  LockedTree(Path root, std::shared_ptr<const Tree> tree, Descriptor lock)
      : root_(std::move(root)), tree_(std::move(tree)), lock_(std::move(lock)) {}

  [[nodiscard]] const Path& root() const { return root_; }
  /// Returns the same object for as long as the clone stays at one commit.
  [[nodiscard]] const std::shared_ptr<const Tree>& tree() const { return tree_; }

  /// Fails for a binary file, and for a file larger than `max_file_bytes`.
  Result<std::string> read_text(std::string_view path) const;

  /// A symlink is listed with the kind of its target, unless the target may not be read.
  Result<std::vector<Entry>> list(std::string_view path) const;

  /// Keeps the paths that are regular files on disk, and that have no symlink in any component.
  void keep_regular_files(std::vector<std::string>& paths) const;

  /// Caveats are notes for the caller, such as that the files may be out of date.
  std::vector<std::string> caveats;

 private:
  Result<Entry> resolve(std::string_view path) const;
  Result<Descriptor> open_beneath(std::string_view path) const;

  Path root_;
  std::shared_ptr<const Tree> tree_;
  Descriptor lock_;
};

}  // namespace hubward::clone
