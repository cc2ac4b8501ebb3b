// Tracks which earlier commands must have succeeded for the current one to run, as in `a && b`.
// Only the commands that were passed to `track` are recorded.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

/// An id stands for one run of a simple command.
using CommandId = std::size_t;

class SuccessTracker {
 public:
  struct Mark {
    std::size_t tracked = 0;
    std::size_t assumed = 0;
  };

  CommandId track(const Command* command);
  [[nodiscard]] bool has_succeeded(CommandId id) const { return tracked_[id].has_succeeded; }

  [[nodiscard]] Mark mark() const { return {tracked_.size(), assumed_.size()}; }
  /// Assumes that the `&&` and `||` list that has run since `start` succeeded as a whole.
  void assume(std::span<const Pipeline> list, Mark start);
  void assume(const Script& script, Mark start);
  /// Retracts the assumptions made since `start`.
  void retract(Mark start);

 private:
  struct TrackedCommand {
    const Command* command = nullptr;
    bool has_succeeded = false;
  };

  std::vector<TrackedCommand> tracked_;
  std::vector<CommandId> assumed_;
};

}  // namespace hubward::shell
