#include "protocols/github/credential.hpp"

#include "base/tokens.hpp"
#include "protocols/github/http.hpp"

namespace hubward::github {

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
