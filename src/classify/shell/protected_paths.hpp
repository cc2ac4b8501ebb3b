// Tells whether a path leads to a protected file. Letter case is ignored, as some file systems do.
#pragma once

#include <cstdint>
#include <string>

#include "classify/shell/input.hpp"

namespace hubward::guard {

enum class Extent : std::uint8_t {
  name,  ///< It is only mentioned, so it is not looked up on disk.
  file,  ///< It is written, through any symlink.
  tree,  ///< All that lies below it may change too.
};

class Protection {
 public:
  explicit Protection(const Situation& situation) : situation_(situation) {}

  /// The path is absolute, and may hold globs and unknown stretches. An unknown stretch matches
  /// nothing, except that it may be the home folder.
  bool covers(const std::string& path, Extent extent);

 private:
  const Protected& real_files();

  const Situation& situation_;
  /// With symlinks followed, once the first write has asked for that.
  Protected real_files_;
};

}  // namespace hubward::guard
