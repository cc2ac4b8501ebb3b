#include "base/tokens.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward {

std::string token_in(const Environment& environment, std::string_view variable) {
  // A token that was read from a file may include the file's byte order mark and line end.
  return std::string(trim(without_byte_order_mark(environment.first_of({variable}))));
}

std::vector<Secret> tokens_in(const Environment& environment) {
  std::vector<Secret> tokens;
  for (const std::string_view variable : secret_variables) {
    if (Secret token(token_in(environment, variable)); !token.empty()) {
      tokens.push_back(std::move(token));
    }
  }
  return tokens;
}

}  // namespace hubward
