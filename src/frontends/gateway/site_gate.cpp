#include "frontends/gateway/site_gate.hpp"

#include "base/word_list.hpp"
#include "frontends/gateway/call.hpp"
#include "protocols/github/dial.hpp"

namespace hubward::gateway {
namespace {

using policy::Effect;

policy::Actions connection_to(const std::string& site, Effect effect) {
  return {{.effect = effect, .repository = site, .summary = "connects to " + site}};
}

Result<> authorize(Call& call, const std::string& site, Effect effect) {
  const std::string name = "a connection to " + site;
  TRY(call.authorize(
      {.actions = connection_to(site, effect), .name = "a connection", .summary = name}));
  call.end({});
  return {};
}

/// A connection that was opened before private data was read must not carry it out afterwards.
class CheckedStream final : public net::Stream {
 public:
  CheckedStream(std::unique_ptr<net::Stream> server, std::function<bool()> may_send)
      : server_(std::move(server)), may_send_(std::move(may_send)) {}

  net::Transfer try_write(std::string_view bytes) override {
    return may_send_() ? server_->try_write(bytes) : net::Transfer{net::Transfer::State::failed};
  }
  [[nodiscard]] int socket() const override { return server_->socket(); }

 private:
  net::Transfer receive(std::span<char> buffer) override { return server_->try_read(buffer); }

  std::unique_ptr<net::Stream> server_;
  std::function<bool()> may_send_;
};

}  // namespace

std::string site_of(const github::Url& url) {
  return url.port.empty() || is_among(url.port, "80 443") ? url.host : url.host + ':' + url.port;
}

SiteGate::Site& SiteGate::find(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  return sites_[name];
}

Result<std::unique_ptr<net::Stream>> SiteGate::open(const Client& client, Incoming& incoming,
                                                    const std::stop_token& stop) {
  const github::Url& url = incoming.url;
  const std::string name = site_of(url);
  const auto call = std::make_shared<Call>(state_, client, incoming, TRY(state_.rules.current()));
  const policy::SiteFilter& filter = call->enforcer.site_filter();
  // Nobody is asked about a connection that would be refused anyway.
  const bool is_local = !filter.is_named(name) && github::is_private_host(url);
  const Effect effect = is_local ? Effect::local_service : Effect::connect;
  Site& site = find(name);
  const auto is_open = [call, &site, name, effect] {
    const policy::Decision decision = call->decision_on(connection_to(name, effect));
    return !policy::refuses(decision) || (decision == policy::Decision::ask && site.is_approved);
  };
  {
    const std::scoped_lock turn(site.turn);
    const bool needs_approval = !is_open();
    if (needs_approval || !site.is_logged) TRY(authorize(*call, name, effect));
    site.is_logged = true;
    if (needs_approval) site.is_approved = true;
  }

  const github::Network& network = state_.github.network;
  const auto dial = [&](github::Destinations destinations) {
    return github::dial(url, network, destinations, Deadline(network.stall_timeout, stop));
  };
  Result<std::unique_ptr<net::Stream>> server =
      dial(is_local || filter.is_named(name) ? github::Destinations::any
                                             : github::Destinations::public_only);
  // The name has turned out to lead to a private address.
  if (!server && server.error().kind == ErrorKind::refused) {
    TRY(authorize(*call, name, Effect::local_service));
    server = dial(github::Destinations::any);
  }
  if (!server || filter.is_trusted(name)) return server;
  return std::make_unique<CheckedStream>(*std::move(server), is_open);
}

}  // namespace hubward::gateway
