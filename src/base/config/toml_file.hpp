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
  std::size_t line = 0;
};

struct BadLine {
  /// 0 if the fault is with the whole text.
  std::size_t line = 0;
  Error error;
};

struct Toml {
  /// In the order of their lines.
  std::vector<Entry> entries;
  /// Without values.
  std::vector<Entry> empty_tables;
  std::vector<BadLine> faults;
};

/// Every value in a TOML text. A malformed line is left out, and the others are still read; with
/// too many of them nothing is. `file` is the text's name, for messages.
Toml read_toml(std::string_view text, std::string_view file);

}  // namespace hubward::config
