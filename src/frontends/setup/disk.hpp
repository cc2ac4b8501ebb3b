// Reading and writing other programs' files as their owner would want it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "frontends/setup/config_edit/reversal.hpp"

namespace hubward::setup {

/// What the name leads to, even if the last symlink dangles.
Path link_target(Path path);

Result<Content> read_content(const Path& path);

/// Fails for a file that is read-only, or that replacing would part from its hard links.
Result<> check_replaceable(const Path& path);

/// Replaces or removes the file behind any symlink in one step, keeping its mode and owner.
Result<> write_content(const Path& path, const Content& content);

/// The same for a symlink itself, whose content is its target. Any other file reads as "".
Content read_link(const Path& path);
Result<> write_link(const Path& path, const Content& target);

/// `folder` and those above it, as far as they do not exist.
std::vector<Path> missing_folders(Path folder);

/// A name without a slash is looked up in the PATH.
std::optional<Path> find_executable(std::string_view name, const Environment& environment);

}  // namespace hubward::setup
