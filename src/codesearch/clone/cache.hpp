// The folders of clones and their indexes, which share one disk budget:
//   [callers/ID/]clones/NAME   [callers/ID/]indexes/NAME   trash/
// A folder's modification time records when it was last used.
#pragma once

#include "base/files.hpp"
#include "protocols/git/remote.hpp"

namespace hubward::clone {

/// An entry holds the folders for one ref of one repository.
struct CachedRefFolders {
  Path clone;
  Path index;

  void mark_as_used() const;

  auto operator<=>(const CachedRefFolders&) const = default;
};

class Cache {
 public:
  Cache(const Path& root, std::size_t budget) : root_(root), partition_(root), budget_(budget) {}

  /// Returns a cache with a partition that no other caller reads. It shares the same budget.
  [[nodiscard]] Cache with_own_partition() const;
  /// Removes a partition that `with_own_partition` created. Does nothing for the shared cache.
  void remove_partition() const;

  [[nodiscard]] CachedRefFolders entry_for(const git::Remote& remote) const;

  /// Evicts the least recently used entries until the rest fit, or only `keep` is left.
  void evict_to_budget(const CachedRefFolders& keep) const;

  /// Returns false, and does nothing, while any process is using the entry.
  bool evict(const CachedRefFolders& entry) const;

 private:
  [[nodiscard]] Path callers() const { return root_ / "callers"; }
  [[nodiscard]] Path trash() const { return root_ / "trash"; }

  Path root_;
  Path partition_;
  std::size_t budget_;
};

}  // namespace hubward::clone
