// These functions read and write other programs' files, preserving links, mode and owner.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "frontends/setup/config_edit/reversal.hpp"

namespace hubward::setup {

/// Follows symlinks, even if the last one dangles.
Path link_target(Path path);

Result<Content> read_content(const Path& path);

/// Fails for a read-only file, and for one whose hard links a replacement would break.
Result<> check_replaceable(const Path& path);

/// Atomically replaces or removes the file behind any symlink, keeping its mode and owner.
Result<> write_content(const Path& path, const Content& content);

/// Unlike with `replace_file`, the file is executable, closed and on disk before it is renamed.
Result<> write_program(const Path& path, std::string_view content);

/// Reads a symlink itself, whose content is its target. Any other file reads as "".
Content read_link(const Path& path);
Result<> write_link(const Path& path, const Content& target);

/// Returns `folder` and its ancestors, as far as they do not exist.
std::vector<Path> missing_folders(Path folder);

/// A name without a slash is looked up in the PATH.
std::optional<Path> find_executable(std::string_view name, const Environment& environment);

}  // namespace hubward::setup
