// What one party has set: the administrator in a file, or the user in a file, variables and flags.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/settings.hpp"
#include "base/result.hpp"

namespace hubward::config {

struct Layer {
  Settings settings;
  /// Each setting that this party gave, with where it did so last.
  std::map<const Setting*, std::string> origins;
  std::vector<Error> problems;
  /// A fault may have cost repos.allow or repos.deny an entry.
  bool has_lost_patterns = false;

  /// Applies all that is sound in the text of a settings file.
  void read(std::string_view text, std::string_view file);
  /// For a variable or a flag.
  void give(const Setting& setting, std::string_view value, std::string_view origin);

  /// Notes a fault, and assumes the sternest of what it may have cost.
  void lose(const Setting& setting, Error error);
  void lose_everything(Error error);
};

}  // namespace hubward::config
