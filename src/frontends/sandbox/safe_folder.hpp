// A sandboxed program can put a symlink anywhere in the folders that it may write to. This class
// works below such a folder and follows none.
#pragma once

#include <sys/stat.h>

#include "base/files.hpp"

namespace hubward::sandbox {

class SafeFolder {
 public:
  /// `path` is absolute.
  static Result<SafeFolder> open(const Path& path);

  Result<SafeFolder> subfolder(const Path& relative) const;
  Result<SafeFolder> create_subfolder(const Path& relative) const;

  /// Describes a symlink itself. The mode is 0 if nothing is there.
  [[nodiscard]] struct stat status(const Path& relative) const;
  /// `flags` are those of open(2). A symlink, a pipe and a device are refused.
  Result<Descriptor> open_entry(const Path& relative, int flags) const;
  Result<std::string> read(const Path& relative, std::size_t limit) const;
  [[nodiscard]] std::vector<std::string> list(const Path& relative) const;

  /// Returns a path to this very folder, however it has been renamed. Only one name may be added.
  [[nodiscard]] Path path() const;

 private:
  explicit SafeFolder(Descriptor folder) : folder_(std::move(folder)) {}
  Result<SafeFolder> descend(const Path& relative, bool creates) const;

  Descriptor folder_;
};

}  // namespace hubward::sandbox
