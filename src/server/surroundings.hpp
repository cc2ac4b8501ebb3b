#pragma once

#include <vector>

#include "base/deadline.hpp"
#include "base/redactor.hpp"
#include "config/load.hpp"

namespace hubward::server {

/// What a process starts from.
struct Surroundings {
  const Environment& environment;
  const config::Folders& folders;
  const config::Settings& settings;
  Redactor& redactor;
  Notify warn;
  /// The settings that the command line gave, for reading the files again.
  std::vector<config::GivenFlag> flags;
};

}  // namespace hubward::server
