#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hubward::shell {

/// bash has three dialects of backslash escapes.
enum class Escapes : std::uint8_t {
  quoting,  ///< `$'…'`
  format,   ///< printf's format
  echo,     ///< `echo -e` and `%b`
};

std::string unescaped(std::string_view text, Escapes dialect);

/// `text` as one word of shell text.
std::string as_word(std::string_view text);

}  // namespace hubward::shell
