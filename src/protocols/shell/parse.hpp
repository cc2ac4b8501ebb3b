// Parses bash. The parser accepts all that bash 5 does and a little more, such as extended globs
// without `shopt`. Its time is proportional to the text's size times its nesting depth.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocols/shell/syntax.hpp"

namespace hubward::shell {

inline constexpr std::size_t max_nesting = 64;

struct SyntaxError {
  std::string message;
  std::size_t offset = 0;
};

struct ParseResult {
  /// After an error, this holds the preceding statements, which bash may run before it fails.
  Script script;
  std::optional<SyntaxError> error;
};

ParseResult parse(std::string_view text);

}  // namespace hubward::shell
