#include "frontends/gateway/sites.hpp"

#include "base/text.hpp"
#include "protocols/net/address.hpp"

namespace hubward::gateway {

Sites::Sites(const github::Host& host) {
  using classify::Site;
  const auto add = [&](std::string name, Site site) {
    github::Url url = host.web;
    url.host = name;
    by_origin_.emplace(url.origin(), site);
    std::erase_if(name, [](char c) { return c == '[' || c == ']'; });
    hosts_.push_back(std::move(name));
  };
  const std::string& domain = host.web.host;
  add(domain, host.is_enterprise_server() ? Site::enterprise_server : Site::web);
  if (host.web.is_loopback() || net::is_ip_address(hosts_.front())) return;
  add("uploads." + domain, Site::uploads);
  add("codeload." + domain, Site::files);
  add(domain == "github.com" ? "raw.githubusercontent.com" : "raw." + domain, Site::files);
  if (host.is_enterprise_server()) return;
  add(host.api.host, Site::api);
  add("lfs." + domain, Site::web);
}

std::optional<classify::Site> Sites::find(const github::Url& url) const {
  const auto found = by_origin_.find(url.origin());
  return found != by_origin_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace hubward::gateway
