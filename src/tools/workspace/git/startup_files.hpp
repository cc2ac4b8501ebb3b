// What files held when the process started, learnt at any later time.
//
// The kernel stamps every change to a file, and no program can set that stamp back. So a file whose
// change time lies before the start still is what it was then. It is remembered as soon as it is
// asked for, so that it can be compared once it has been written to.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace hubward::git {

struct Version {
  /// Empty for a file that is too large to keep, or unreadable. Then `stamp` stands for it.
  std::string text;
  std::string stamp;
  bool is_executable = false;

  bool operator==(const Version&) const = default;

  /// Empty unless `file` leads to a regular file.
  static std::optional<Version> of(const Path& file);
};

/// Used from several threads at once.
class StartupFiles {
 public:
  using Time = std::chrono::system_clock::time_point;
  using Names = std::vector<std::string>;

  /// Make it as the process starts. It touches no file.
  StartupFiles();

  /// Empty if it was not there, or changed before it was first asked for.
  std::optional<Version> file(const Path& path);
  std::optional<Names> folder(const Path& path);

  /// From now on the file counts as having been so at the start; with no version, as absent.
  void accept(const Path& path, const std::optional<Version>& version);

 private:
  [[nodiscard]] bool predates_start(const Path& path) const;

  template <typename Value, typename Read>
  std::optional<Value> recall(std::map<Path, Value>& known, const Path& path, const Read& read);

  Time start_;
  std::mutex mutex_;
  std::map<Path, Version> files_;
  std::map<Path, Names> folders_;
};

}  // namespace hubward::git
