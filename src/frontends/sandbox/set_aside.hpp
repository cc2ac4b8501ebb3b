// What a sandbox has planted is renamed, so that no program uses it and nothing is lost.
#pragma once

#include <optional>

#include "frontends/sandbox/safe_folder.hpp"

namespace hubward::sandbox {

/// Returns the entry's new name, or nothing if it was not there.
std::optional<std::string> set_aside(const SafeFolder& folder, const std::string& name);

/// Gives the user back the rights to a folder, which a program could take away to hide something.
void restore_access(const SafeFolder& folder);

/// Says that `path` now has the name `renamed`. `directory` is the user's.
std::string set_aside_note(const Path& path, const std::string& renamed, const Path& directory);

}  // namespace hubward::sandbox
