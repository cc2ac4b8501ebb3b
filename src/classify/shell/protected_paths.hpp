// Tells whether a path leads to a protected file. Letter case is ignored, as some file systems do.
#pragma once

#include <cstdint>
#include <string>

#include "classify/shell/input.hpp"

namespace hubward::guard {

enum class PathAccess : std::uint8_t {
  name,  ///< It is only mentioned, so it is not looked up on disk.
  file,  ///< It is written, through any symlink.
  tree,  ///< All that lies below it may change too.
};

class ProtectedPathMatcher {
 public:
  explicit ProtectedPathMatcher(const ClassifierInput& situation) : situation_(situation) {}

  /// The path is absolute, and may hold globs and unknown stretches. An unknown stretch matches
  /// nothing, except that it may be the home folder.
  bool covers(const std::string& path, PathAccess extent);

 private:
  const ProtectedPaths& real_files();

  const ClassifierInput& situation_;
  /// With symlinks followed, once the first write has asked for that.
  ProtectedPaths real_files_;
};

}  // namespace hubward::guard
