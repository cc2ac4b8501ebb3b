// `StartupFiles` tells, at any later time, what files contained when the process started.
//
// The kernel updates a file's ctime on every change, and no program can set it back. So a file
// whose ctime predates the start is unchanged. Such a file is cached on first use, so that it can
// be compared after a later write.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace hubward::git {

struct FileVersion {
  /// `text` is empty for a file that is too large or unreadable. `stamp` then identifies the file.
  std::string text;
  std::string stamp;
  bool is_executable = false;

  bool operator==(const FileVersion&) const = default;

  /// Returns nothing unless `file` resolves to a regular file.
  static std::optional<FileVersion> of(const Path& file);
};

/// This class is thread-safe.
class StartupFiles {
 public:
  using Time = std::chrono::system_clock::time_point;
  using Names = std::vector<std::string>;

  /// The constructor must run as the process starts. It touches no file.
  StartupFiles();

  /// Both return nothing if the path did not exist at start-up, or changed before its first use.
  std::optional<FileVersion> file(const Path& path);
  std::optional<Names> folder(const Path& path);

  /// Treats `version` as the file's start-up state from now on. No version means no file.
  void accept(const Path& path, const std::optional<FileVersion>& version);
  /// Returns whether the file has had this version at start-up, or since then by `accept`.
  bool was_accepted(const Path& path, const std::optional<FileVersion>& version);

 private:
  [[nodiscard]] bool predates_start(const Path& path) const;

  template <typename Value, typename Read>
  std::optional<Value> get_or_read(std::map<Path, Value>& cache, const Path& path,
                                   const Read& read);

  Time start_;
  std::mutex mutex_;
  std::map<Path, FileVersion> files_;
  std::map<Path, Names> folders_;
  std::map<Path, std::vector<std::optional<FileVersion>>> earlier_versions_;
};

}  // namespace hubward::git
