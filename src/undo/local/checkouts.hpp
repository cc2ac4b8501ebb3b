// Finds the checkouts that need a checkpoint, from the paths that a command names.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "undo/local/footprint.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct AffectedCheckout {
  /// Symlinks in `checkout.top` are resolved.
  git::GitFolder checkout;
  /// The paths of these discards are inside the checkout.
  std::vector<Discard> discards;

  [[nodiscard]] bool needs_checkpoint() const;
  /// Returns whether the command deletes the repository or any of its objects.
  [[nodiscard]] bool loses_history() const;
};

/// The checkouts form a queue, because a nested one is only found by checkpointing its parent.
class AffectedCheckouts {
 public:
  explicit AffectedCheckouts(const Footprint& footprint);

  /// Returns the checkouts in which work may be discarded first.
  std::optional<AffectedCheckout> next();
  /// `outer` is the last result of `next`, and `top` is the root of a checkout inside it.
  void add_nested(const AffectedCheckout& outer, const Path& top);

 private:
  AffectedCheckout* add(git::GitFolder checkout);
  AffectedCheckout* add_enclosing(const Path& path);
  void add(Discard discard);
  void add_below(const Discard& discard);

  std::map<Path, std::optional<git::GitFolder>> found_;
  std::deque<AffectedCheckout> queue_;
  std::size_t next_ = 0;
};

}  // namespace hubward::undo::local
