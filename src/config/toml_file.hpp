#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace hubward::config {

struct Entry {
  /// The dotted path of tables and key, as written.
  std::string key;
  /// As it would be typed in a variable: a list is separated by commas.
  std::string value;
  /// `file:line`.
  std::string place;
};

/// Every value in a TOML text. `file` is its name, for messages.
Result<std::vector<Entry>> read_toml(std::string_view text, std::string_view file);

}  // namespace hubward::config
