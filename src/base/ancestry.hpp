// The processes that this one descends from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hubward {

struct Ancestor {
  std::int64_t pid = 0;
  std::int64_t parent = 0;
  /// When it started. With `pid`, it tells the process from every other since the machine did.
  std::string start_time;
  /// Only the first few kilobytes of it.
  std::vector<std::string> argv;

  /// Empty if there is no such process, or the system has no /proc.
  static std::optional<Ancestor> of(std::int64_t pid);
  static std::vector<std::string> argv_of(std::int64_t pid);
};

/// Names the set of processes that this one can see. A container or a sandbox has its own.
std::string process_space();

}  // namespace hubward
