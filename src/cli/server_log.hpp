// The server logs its own messages and, on request, its traffic with the client.
#pragma once

#include <mutex>
#include <string_view>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/redactor.hpp"

namespace hubward::cli {

/// Each entry is one redacted line of bounded length, free of terminal control codes.
class ServerLog {
 public:
  /// Opens `file` for appending, or stderr if `file` is empty.
  static Result<Descriptor> open(const Path& file);

  ServerLog(Descriptor output, const Redactor& redactor)
      : output_(std::move(output)), redactor_(redactor) {}

  void add(std::string_view label, std::string_view text);
  void add_message(std::string_view label, Json message);

 private:
  Descriptor output_;
  const Redactor& redactor_;
  std::mutex mutex_;
};

}  // namespace hubward::cli
