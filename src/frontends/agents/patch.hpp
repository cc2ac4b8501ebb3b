// Parses OpenAI's `apply_patch` format, which is a tool in several agents and a program in Codex.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::agents {

/// Returns the files that a patch adds, changes, deletes or moves to.
std::vector<std::string> files_in_patch(std::string_view patch);

/// Returns the files of a patch that a command gives to `apply_patch`, even after `cd FOLDER &&`.
std::vector<std::string> files_patched_by(std::string_view command);

}  // namespace hubward::agents
