// Says what each file in a git folder is for, which decides whether it may leave a sandbox.
#pragma once

#include "base/files.hpp"

namespace hubward::sandbox {

enum class FileRole : std::uint8_t {
  unknown,  ///< Another program may have put anything there, so each side keeps its own.
  data,
  hook,
  settings,
  index,
  packed_refs,
  /// A reflog or FETCH_HEAD may quote an address with its login.
  log,
  /// The file names the folder from which a work tree takes its settings.
  common_dir,
  /// The file lists the steps of a rebase, which can be commands.
  steps,
};

/// `path` is relative to the repository's git folder.
FileRole role_of_file(const Path& path);
FileRole role_of_folder(const Path& path);

/// Returns the steps with each one that is not an edit of history turned into a comment.
std::string without_commands(std::string_view steps);

}  // namespace hubward::sandbox
