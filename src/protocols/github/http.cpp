#include "protocols/github/http.hpp"

namespace hubward::github {

Network Network::from(const Environment& environment, std::chrono::seconds stall_timeout) {
  const auto value = [&](std::initializer_list<std::string_view> names) {
    return std::string(environment.first_of(names));
  };
  return {.stall_timeout = stall_timeout,
          .proxy = value({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}),
          .no_proxy = value({"no_proxy", "NO_PROXY"}),
          .ca_file = value({"SSL_CERT_FILE"}),
          .ca_folder = value({"SSL_CERT_DIR"})};
}

}  // namespace hubward::github
