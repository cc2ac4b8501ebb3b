// A sandbox reaches other sites only through the gateway, so the enforcer judges each connection.
#pragma once

#include <map>
#include <mutex>

#include "frontends/gateway/client.hpp"
#include "frontends/gateway/incoming.hpp"
#include "frontends/gateway/state.hpp"

namespace hubward::gateway {

/// Returns the host, with the port unless that is 80 or 443.
std::string site_of(const github::Url& url);

class SiteGate {
 public:
  explicit SiteGate(State& state) : state_(state) {}

  /// Fails unless the client may connect to the request's host. The stream fails too, once the
  /// rules refuse it, and must not outlive `incoming`.
  Result<std::unique_ptr<net::Stream>> open(const Client& client, Incoming& incoming,
                                            const std::stop_token& stop);

 private:
  struct Site {
    /// Only one connection to a site waits for the user's answer.
    std::mutex turn;
    bool is_logged = false;
    std::atomic<bool> is_approved = false;
  };

  Site& find(const std::string& name);

  State& state_;
  std::mutex mutex_;
  std::map<std::string, Site> sites_;
};

}  // namespace hubward::gateway
