#include "github/credential.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "github/http.hpp"

namespace hubward::github {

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

std::vector<Secret> secrets_in(const Environment& environment) {
  std::vector<Secret> secrets = tokens_in(environment);
  // libcurl and git quote the whole address of a proxy that they cannot use. The password counts
  // together with what precedes it, since by itself it may be an everyday word.
  const std::string proxy = Network::from(environment, {}).proxy;
  if (const std::size_t at = proxy.rfind('@'); at != std::string::npos) {
    secrets.emplace_back(proxy.substr(0, at + 1));
  }
  return secrets;
}

}  // namespace hubward::github
