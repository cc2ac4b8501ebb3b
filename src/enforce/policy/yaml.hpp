// Parses YAML into a plain tree with line numbers, within stated limits and without throwing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace hubward::policy::yaml {

inline constexpr std::size_t max_depth = 16;
/// With its aliases expanded, a tree may be this many times as large as its text.
inline constexpr std::size_t max_expansion = 32;

struct Tree {
  enum class Kind : std::uint8_t { null, text, list, map };

  Kind kind = Kind::null;
  std::size_t line = 0;
  /// A member of a map has a key. Merge keys (`<<`) are already resolved.
  std::string key;
  std::string text;
  std::vector<Tree> children;
};

/// Reads one document. Errors start with `file:line`, counting from `first_line`.
Result<Tree> parse(std::string_view text, std::string_view file, std::size_t first_line = 1);

}  // namespace hubward::policy::yaml
