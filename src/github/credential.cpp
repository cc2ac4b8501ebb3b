#include "github/credential.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::github {
namespace {

/// A token that was read from a file brings along the file's byte order mark and line end.
std::string token_in(const Environment& environment, std::string_view variable) {
  return std::string(trim(without_byte_order_mark(environment.first_of({variable}))));
}

}  // namespace

Result<Credential> Credential::find(const Environment& environment) {
  for (const std::string_view variable : token_variables) {
    std::string token = token_in(environment, variable);
    if (token.empty()) continue;
    // It goes into a header, where a line break would start another.
    if (!is_made_of(token, "-._~+/=")) {
      return fail(Fault::usage, fmt::format("{} holds characters that no token has", variable),
                  "Set it to the token alone, without quotes, spaces or line breaks.");
    }
    return Credential{Secret(std::move(token)), std::string(variable)};
  }
  return Credential{};
}

std::vector<Secret> tokens_in(const Environment& environment) {
  std::vector<Secret> tokens;
  for (const std::string_view variable : token_variables) {
    if (Secret token(token_in(environment, variable)); !token.empty()) {
      tokens.push_back(std::move(token));
    }
  }
  return tokens;
}

}  // namespace hubward::github
