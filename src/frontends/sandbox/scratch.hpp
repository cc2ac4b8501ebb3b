// This folder holds what a sandbox writes outside of its project, until the session ends.
#pragma once

#include <memory>

#include "base/config/folders.hpp"

namespace hubward::sandbox {

class Scratch {
 public:
  /// Also disposes of the folders of sessions that were killed.
  static Result<std::unique_ptr<Scratch>> create(const config::Folders& folders,
                                                 const Notify& note);
  Scratch(Path path, Descriptor lock, const config::Folders& folders, Notify note)
      : path_(std::move(path)), lock_(std::move(lock)), folders_(folders), note_(std::move(note)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  /// Removes the folder. What the program has saved in its home folder is kept, and the user is
  /// told.
  ~Scratch();

  [[nodiscard]] const Path& path() const { return path_; }

  /// Moves something of the sandbox's to a lasting folder, and returns its new path. `source` must
  /// have no symlink in its folders.
  Result<Path> keep(const Path& source, const Path& name) const;

 private:
  Path path_;
  Descriptor lock_;
  const config::Folders& folders_;
  Notify note_;
};

}  // namespace hubward::sandbox
