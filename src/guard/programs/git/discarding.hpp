// The commands of git that discard work, and how much of it each can reach. They give no action:
// the guard saves the work, and lets them pass.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "guard/programs/git/commands.hpp"
#include "snapshot/peril.hpp"

namespace hubward::guard::programs {

struct Discarder {
  std::string_view names;
  /// Those that take a value, or matter here.
  std::string_view options;
  /// Leaves out where the command runs.
  std::optional<snapshot::Peril> (*read)(const GitCall&) = nullptr;
};

/// A command may have several.
std::span<const Discarder> discarders();

}  // namespace hubward::guard::programs
