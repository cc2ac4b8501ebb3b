#include "credentials/gh_environment.hpp"

#include <algorithm>

#include "base/tokens.hpp"
#include "credentials/gh_login.hpp"

namespace hubward::credentials {

std::string_view gh_variable_for(const github::Host& host) {
  return host.is_enterprise_server() ? "GH_ENTERPRISE_TOKEN" : "GH_TOKEN";
}

Environment environment_for_gh(const Environment& user_environment, const github::Host& host) {
  Environment environment = user_environment;
  for (const std::string_view variable :
       {token_variables.front(), write_token_variable, app_key_variable, client_secret_variable}) {
    environment.unset(variable);
  }
  // It also keeps gh from choosing a checkout's remote on another host.
  if (host.web.host != "github.com" && user_environment.first_of({"GH_HOST"}).empty()) {
    environment.set("GH_HOST", gh_hostname(host));
  }
  return environment;
}

std::string_view host_sharing_token(const github::Host& host,
                                    std::span<const std::string> other_hosts) {
  const auto found = std::ranges::find_if(other_hosts, [&](std::string_view other) {
    if (other == "github.com") return !host.is_enterprise_server();
    // Versions of gh differ on which of its variables serves these.
    return host.is_enterprise_server() || other.ends_with("github.com") ||
           other.ends_with("ghe.com") || other.ends_with("localhost");
  });
  return found != other_hosts.end() ? std::string_view(*found) : std::string_view();
}

}  // namespace hubward::credentials
