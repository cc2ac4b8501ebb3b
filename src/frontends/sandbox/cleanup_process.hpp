// A cleanup process runs a job if hubward is killed before it can run that job itself.
#pragma once

#include <functional>

#include "base/files.hpp"

namespace hubward::sandbox {

class CleanupProcess {
 public:
  /// Call this before any thread starts. The job works on a copy of this process's memory.
  static Result<CleanupProcess> start(const std::function<void()>& job);

  /// Ends the process without running the job.
  void cancel();

 private:
  explicit CleanupProcess(Descriptor pipe) : pipe_(std::move(pipe)) {}

  Descriptor pipe_;
};

}  // namespace hubward::sandbox
