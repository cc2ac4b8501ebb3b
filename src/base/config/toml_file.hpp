#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace hubward::config {

struct Entry {
  /// The key is the dotted path through its tables, as written.
  std::string key;
  /// The value is written as in a variable: a list is separated by commas.
  std::string value;
  std::size_t line = 0;
};

struct BadLine {
  /// The line is 0 if the error concerns the whole text.
  std::size_t line = 0;
  Error error;
};

struct Toml {
  /// The entries are sorted by line.
  std::vector<Entry> entries;
  /// These entries have a key and a line, but no value.
  std::vector<Entry> empty_tables;
  std::vector<BadLine> bad_lines;
};

/// Returns every value in a TOML text. A malformed line is skipped, but with too many of them
/// nothing is read. `file` is the text's name, for messages.
Toml read_toml(std::string_view text, std::string_view file);

}  // namespace hubward::config
