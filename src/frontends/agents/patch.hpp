// OpenAI's `apply_patch` format, which several hosts offer as a tool and Codex also as a program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::agents {

/// The files that a patch adds, changes, deletes or moves to.
std::vector<std::string> files_in_patch(std::string_view patch);

/// The same, for shell text that hands a patch to `apply_patch`, perhaps after `cd FOLDER &&`.
std::vector<std::string> files_patched_by(std::string_view command);

}  // namespace hubward::agents
