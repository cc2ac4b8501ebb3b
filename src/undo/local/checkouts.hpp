// From the paths that a command names to the checkouts that need a checkpoint.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "undo/local/footprint.hpp"
#include "undo/local/store.hpp"

namespace hubward::undo::local {

struct AffectedCheckout {
  /// Its top has no symlink in it.
  git::GitFolder checkout;
  /// Their paths lie in it.
  std::vector<Discard> discards;

  [[nodiscard]] bool needs_checkpoint() const;
  /// Whether the command deletes its repository, or objects from that.
  [[nodiscard]] bool loses_history() const;
};

/// A queue, since the checkouts inside one show only in its checkpoint.
class AffectedCheckouts {
 public:
  explicit AffectedCheckouts(const Footprint& footprint);

  /// Those with something to lose come first.
  std::optional<AffectedCheckout> next();
  /// `outer` is the last one that `next` gave, and `top` the top of a checkout inside it.
  void add_nested(const AffectedCheckout& outer, const Path& top);

 private:
  AffectedCheckout* add(git::GitFolder checkout);
  AffectedCheckout* add_around(const Path& path);
  void add(Discard discard);
  void add_below(const Discard& discard);

  std::map<Path, std::optional<git::GitFolder>> found_;
  std::deque<AffectedCheckout> queue_;
  std::size_t taken_ = 0;
};

}  // namespace hubward::undo::local
