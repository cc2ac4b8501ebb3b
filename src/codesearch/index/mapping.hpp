// A memory-mapped file that other processes may damage at any time.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string_view>

#include <sys/stat.h>

#include "base/files.hpp"

namespace hubward::index {

class Mapping {
 public:
  static Result<std::unique_ptr<Mapping>> open(const Path& path);

  Mapping(Descriptor file, const struct stat& status, void* start)
      : file_(std::move(file)), status_(status), start_(start) {}
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  /// The bytes may only be accessed inside `reader`. If the file is truncated, they read as zeros
  /// instead of raising SIGBUS. Returns false if the file has changed since it was opened.
  [[nodiscard]] bool with_bytes(const std::function<void(std::string_view bytes)>& reader) const;

  /// Returns whether `path` still names this file, and the file is unchanged.
  [[nodiscard]] bool is_current_file(const Path& path) const;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(status_.st_size); }

 private:
  [[nodiscard]] bool is_unchanged(const struct stat& status) const;

  Descriptor file_;
  struct stat status_;
  void* start_;
  mutable std::atomic<bool> has_faulted_ = false;
};

}  // namespace hubward::index
