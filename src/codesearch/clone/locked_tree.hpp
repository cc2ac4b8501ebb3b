#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "codesearch/clone/tree.hpp"

namespace hubward::clone {

inline constexpr std::size_t max_file_bytes = 16_MiB;

/// The files of one commit. No update, by any process, changes them while this exists.
class LockedTree {
 public:
  LockedTree(Path root, std::shared_ptr<const Tree> tree, Descriptor lock)
      : root_(std::move(root)), tree_(std::move(tree)), lock_(std::move(lock)) {}

  [[nodiscard]] const Path& root() const { return root_; }
  /// The same object for as long as the clone stays at one commit.
  [[nodiscard]] const std::shared_ptr<const Tree>& tree() const { return tree_; }

  /// Fails for a binary file, and for one above `max_file_bytes`.
  Result<std::string> read_text(std::string_view path) const;

  /// A symlink has the kind of its target, unless it leads nowhere that may be read.
  Result<std::vector<Entry>> list(std::string_view path) const;

  /// Leaves those of `paths` that are regular files on the disk too, with no symlink on the way.
  void keep_regular_files(std::vector<std::string>& paths) const;

  /// What the caller should know, such as that the files may be out of date.
  std::vector<std::string> caveats;

 private:
  Result<Entry> resolve(std::string_view path) const;
  Result<Descriptor> open_beneath(std::string_view path) const;

  Path root_;
  std::shared_ptr<const Tree> tree_;
  Descriptor lock_;
};

}  // namespace hubward::clone
