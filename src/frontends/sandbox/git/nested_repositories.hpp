// A sandbox can make a repository anywhere in the project, whose settings and hooks would run when
// the user's prompt, editor or `git status` looks there.
#pragma once

#include <ctime>

#include "frontends/sandbox/project.hpp"

namespace hubward::sandbox {

/// What is set aside keeps its name, with this ending.
inline constexpr std::string_view set_aside_suffix = ".from-sandbox";

/// Renames a file or folder so that no program uses it. Returns whether it was there.
bool set_aside(const Path& path);

/// Sets aside the hooks and program settings that such repositories got since `start`, and returns
/// their paths. The sandbox must have ended.
std::vector<Path> clean_nested_repositories(const Project& project, const timespec& start);

}  // namespace hubward::sandbox
