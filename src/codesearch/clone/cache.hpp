// The folders of clones and their indexes, which share one budget of the disk:
//   [callers/ID/]clones/NAME   [callers/ID/]indexes/NAME   trash/
// A folder's time of modification says when it was last used.
#pragma once

#include "base/files.hpp"
#include "protocols/git/remote.hpp"

namespace hubward::clone {

/// Where one ref of one repository is kept.
struct Slot {
  Path clone;
  Path index;

  void mark_as_used() const;

  auto operator<=>(const Slot&) const = default;
};

class Cache {
 public:
  Cache(const Path& root, std::size_t budget) : root_(root), compartment_(root), budget_(budget) {}

  /// A compartment that no other caller reads, under the same budget.
  [[nodiscard]] Cache for_one_caller() const;
  /// Removes such a compartment, and does nothing otherwise.
  void leave() const;

  [[nodiscard]] Slot slot_for(const git::Remote& remote) const;

  /// Evicts the slots that were used longest ago until the rest fit, or only `spared` is left.
  void keep_to_budget(const Slot& spared) const;

  /// Returns false, and does nothing, while any process reads or writes there.
  bool evict(const Slot& slot) const;

 private:
  [[nodiscard]] Path callers() const { return root_ / "callers"; }
  [[nodiscard]] Path trash() const { return root_ / "trash"; }

  Path root_;
  Path compartment_;
  std::size_t budget_;
};

}  // namespace hubward::clone
