#pragma once

#include <vector>

#include "base/config/load.hpp"
#include "base/deadline.hpp"
#include "base/redactor.hpp"

namespace hubward::config {

/// Every part of hubward gets its environment, folders and settings from this struct. It owns none
/// of them, so it is cheap to copy.
struct Runtime {
  const Environment& environment;
  const Folders& folders;
  const Settings& settings;
  Redactor& redactor;
  Notify warn = ignore_progress;
  /// The command line gave these settings. They apply again whenever the files are reloaded.
  std::vector<FlagValue> flags;
  /// An OAuth login lives in memory, so it is useless to a process that gh, git or cron starts.
  bool can_log_in = true;

  [[nodiscard]] Runtime with(const Settings& other) const {
    return {environment, folders, other, redactor, warn, flags, can_log_in};
  }
  [[nodiscard]] Runtime with(const Environment& other) const {
    return {other, folders, settings, redactor, warn, flags, can_log_in};
  }
  [[nodiscard]] Runtime with(Redactor& other) const {
    return {environment, folders, settings, other, warn, flags, can_log_in};
  }
  [[nodiscard]] Runtime without_login() const {
    return {environment, folders, settings, redactor, warn, flags, false};
  }
};

}  // namespace hubward::config
