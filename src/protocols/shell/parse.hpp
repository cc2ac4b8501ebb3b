// Reads bash. It accepts all that bash 5 does, and a little more, such as extended globs without
// `shopt`. It takes time in proportion to the text's size times its depth.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

inline constexpr std::size_t max_nesting = 64;

struct SyntaxError {
  std::string problem;
  std::size_t offset = 0;
};

struct Parsed {
  /// After an error: the statements before it, which bash may run before it notices.
  Script script;
  std::optional<SyntaxError> error;
};

Parsed parse(std::string_view text);

}  // namespace hubward::shell
