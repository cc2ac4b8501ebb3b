#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace hubward::graphql {

struct Token {
  enum class Kind : std::uint8_t { punctuator, name, number, string, end };

  Kind kind = Kind::end;
  /// A string has no quotes here, and its escapes are resolved.
  std::string text;
};

/// Drops white space, commas and comments. The last token has the kind `end`.
Result<std::vector<Token>> tokenize(std::string_view text);

}  // namespace hubward::graphql
