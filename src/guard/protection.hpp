// Tells whether a path leads to a protected file. Letter case is ignored, as some file systems do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "guard/situation.hpp"

namespace hubward::guard {

enum class Extent : std::uint8_t {
  name,  ///< It is only mentioned, so it is not looked up on disk.
  file,  ///< It is written, through any symlink.
  tree,  ///< All that lies below it may change too.
};

/// The protected file that `path` reaches. The path is absolute, and may hold globs and unknown
/// stretches; an unknown stretch matches nothing, except that it may be the home folder.
std::optional<std::string> reached_by(const std::string& path, Extent extent,
                                      const Situation& situation);

}  // namespace hubward::guard
