#pragma once

#include <vector>

#include "base/config/load.hpp"
#include "base/deadline.hpp"
#include "base/redactor.hpp"

namespace hubward::config {

/// What a process starts from.
struct Runtime {
  const Environment& environment;
  const Folders& folders;
  const Settings& settings;
  Redactor& redactor;
  Notify warn;
  /// The settings that the command line gave, for reading the files again.
  std::vector<GivenFlag> flags;
};

}  // namespace hubward::config
