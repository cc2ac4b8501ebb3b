// The gateway opens TLS only for the hosts of one GitHub, and sends the token nowhere else.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classify/github/wire.hpp"
#include "protocols/github/host.hpp"

namespace hubward::gateway {

class Sites {
 public:
  explicit Sites(const github::Host& host);

  /// Returns nothing if the URL's origin is not GitHub's.
  [[nodiscard]] std::optional<classify::Site> find(const github::Url& url) const;
  /// An IPv6 address has no brackets here.
  [[nodiscard]] const std::vector<std::string>& hosts() const { return hosts_; }

 private:
  std::map<std::string, classify::Site> by_origin_;
  std::vector<std::string> hosts_;
};

}  // namespace hubward::gateway
