#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hubward::shell {

enum class Escapes : std::uint8_t {
  quoting,  ///< `$'…'`
  format,   ///< printf's format
  echo,     ///< `echo -e` and `%b`
};

std::string unescaped(std::string_view text, Escapes dialect);

/// Quotes `text` so that the shell reads it as one word.
std::string as_word(std::string_view text);

}  // namespace hubward::shell
