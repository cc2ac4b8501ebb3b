// YAML as a plain tree with line numbers, read within stated limits and without exceptions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace hubward::policy::yaml {

inline constexpr std::size_t max_depth = 16;
/// How many times the size of its text a tree may have, once its aliases are expanded.
inline constexpr std::size_t max_expansion = 32;

struct Tree {
  enum class Kind : std::uint8_t { nothing, text, list, map };

  Kind kind = Kind::nothing;
  std::size_t line = 0;
  /// Its key, if it stands in a map. A merge key (`<<`) has been replaced by what it brings.
  std::string key;
  std::string text;
  std::vector<Tree> children;
};

/// Reads one document. Errors start with `file:line`, counting from `first_line`.
Result<Tree> parse(std::string_view text, std::string_view file, std::size_t first_line = 1);

}  // namespace hubward::policy::yaml
