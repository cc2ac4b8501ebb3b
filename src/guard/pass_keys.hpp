// Names each run of gh within a command, so that the hook and the wrapper mean the same by it.
#pragma once

#include <string>
#include <vector>

#include "policy/action.hpp"

namespace hubward::guard {

struct PassKeys {
  /// One for each run of gh. It covers the words, and all that the guard found them to mean.
  /// A run of `hubward undo` has one too.
  std::vector<std::string> all;
  /// Those of them that change something on GitHub.
  std::vector<std::string> writing;
  /// Whether the command does nothing else.
  bool is_all_gh = true;
};

PassKeys pass_keys_for(const policy::Actions& actions);

}  // namespace hubward::guard
