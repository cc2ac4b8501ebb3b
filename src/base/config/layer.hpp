// A layer has the settings of one party: the administrator's file, or all of the user's sources.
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
  /// Maps each setting that this party set to the file, variable or flag that set it last.
  std::map<const Setting*, std::string> origins;
  std::vector<Error> errors;
  /// If this is set, an error may have dropped an entry from repos.allow or repos.deny.
  bool may_lack_patterns = false;

  /// Applies every valid entry in the text of a settings file.
  void read(std::string_view text, std::string_view file);
  /// Applies the value of a variable or a flag.
  void assign(const Setting& setting, std::string_view value, std::string_view origin);

  /// Records an error, and gives the settings that it may affect their strictest values.
  void record_error(const Setting& setting, Error error);
  void record_total_failure(Error error);
};

}  // namespace hubward::config
