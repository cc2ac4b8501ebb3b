// Matches paths against the protected files. Case is ignored, as some file systems ignore it.
#pragma once

#include <cstdint>
#include <string>

#include "classify/shell/input.hpp"

namespace hubward::guard {

enum class PathAccess : std::uint8_t {
  name,  ///< The path is only mentioned, so it is not looked up on disk.
  file,  ///< The file is written, through any symlink.
  tree,  ///< Everything below the path may change too.
};

class ProtectedPathMatcher {
 public:
  explicit ProtectedPathMatcher(const ClassifierInput& input) : input_(input) {}

  /// `path` is absolute, and may contain globs and unknown parts. An unknown part matches nothing,
  /// except that it may be the home folder.
  bool matches(const std::string& path, PathAccess access);

 private:
  const ProtectedPaths& real_files();

  const ClassifierInput& input_;
  /// These are the protected paths with symlinks resolved. The first write fills them in.
  ProtectedPaths real_files_;
};

}  // namespace hubward::guard
