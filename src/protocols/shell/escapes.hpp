#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hubward::shell {

enum class EscapeDialect : std::uint8_t {
  ansi_c,  ///< `$'…'`
  format,  ///< printf's format
  echo,    ///< `echo -e` and `%b`
};

std::string unescaped(std::string_view text, EscapeDialect dialect);

/// Quotes `text` so that the shell reads it as one word.
std::string quote_word(std::string_view text);

}  // namespace hubward::shell
