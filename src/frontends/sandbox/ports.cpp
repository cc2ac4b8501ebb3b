#include "frontends/sandbox/ports.hpp"

#include <algorithm>
#include <cstring>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/packet_socket.hpp"
#include "protocols/net/stream.hpp"
#include "protocols/net/tcp.hpp"

namespace hubward::sandbox {
namespace {

constexpr Duration discovery_interval{200};
constexpr std::size_t max_relayed_connections = 512;
constexpr std::size_t max_listeners = 256;
constexpr std::chrono::days idle_timeout{7};

/// /proc/net/tcp would walk every connection of the machine.
void add_listening_ports(Ports& ports, const Descriptor& netlink, std::uint8_t family) {
  const struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request{
      {.nlmsg_len = sizeof request,
       .nlmsg_type = SOCK_DIAG_BY_FAMILY,
       .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP},
      {.sdiag_family = family, .sdiag_protocol = IPPROTO_TCP, .idiag_states = 1U << TCP_LISTEN}};
  if (send(netlink.get(), &request, sizeof request, 0) < 0) return;
  for (std::string reply; read_some(netlink.get(), reply, "the ports").value_or(0) > 0;
       reply.clear()) {
    for (std::string_view rest = reply; !rest.empty();) {
      struct {
        nlmsghdr header;
        inet_diag_msg body;
      } entry{};
      std::memcpy(&entry, rest.data(), std::min(rest.size(), sizeof entry));
      if (entry.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return;
      ports.insert(ntohs(entry.body.id.idiag_sport));
      rest.remove_prefix(std::min<std::size_t>(rest.size(), NLMSG_ALIGN(entry.header.nlmsg_len)));
    }
  }
}

}  // namespace

void PortRelay::open_service(std::uint16_t port, Descriptor listener) {
  listeners_.push_back({Listener::Kind::service, port, std::move(listener)});
}

Result<> PortRelay::publish(std::uint16_t port) {
  Descriptor listener = TRY(net::listen_on("127.0.0.1", port));
  listeners_.push_back({Listener::Kind::published, port, std::move(listener)});
  return {};
}

void PortRelay::discover_servers() {
  Ports ports;
  for (const int family : {AF_INET, AF_INET6})
    add_listening_ports(ports, port_list_, static_cast<std::uint8_t>(family));
  std::erase_if(listeners_, [&](const Listener& one) {
    return one.kind == Listener::Kind::discovered && ports.erase(one.port) == 0;
  });
  for (const std::uint16_t port : ports) {
    if (taken_.contains(port) || listeners_.size() >= max_listeners) continue;
    if (Result<Descriptor> listener = net::listen_on(std::string(sandbox_address), port))
      listeners_.push_back({Listener::Kind::discovered, port, *std::move(listener)});
  }
}

Descriptor PortRelay::socket_in_sandbox(int family) {
  const std::scoped_lock lock(socket_source_mutex_);
  std::ignore = send_packet(socket_source_.get(), std::to_string(family));
  Result<Packet> reply = receive_packet(socket_source_.get());
  return reply && !reply->files.empty() ? std::move(reply->files.front()) : Descriptor();
}

void PortRelay::relay(Descriptor client, bool leads_inside, std::uint16_t port,
                      const std::stop_token& stop) {
  for (const int family : {AF_INET, AF_INET6}) {
    Descriptor server = leads_inside ? socket_in_sandbox(family)
                                     : Descriptor(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval connect_timeout{.tv_sec = 2};
    setsockopt(server.get(), SOL_SOCKET, SO_SNDTIMEO, &connect_timeout, sizeof connect_timeout);
    if (!net::connect_to_localhost(server, family, port)) continue;
    const int yes = 1;
    for (const int end : {client.get(), server.get()})
      setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    net::SocketStream one(std::move(client));
    net::SocketStream other(std::move(server));
    net::splice(one, other, idle_timeout, stop);
    return;
  }
}

void PortRelay::run(const std::stop_token& stop, int wake) {
  std::list<std::future<void>> running;
  for (Deadline next_discovery(discovery_interval); !stop.stop_requested();) {
    if (!next_discovery.check()) {
      discover_servers();
      next_discovery = Deadline(discovery_interval);
    }
    std::vector<pollfd> waits = {{wake, POLLIN, 0}};
    for (const Listener& listener : listeners_) waits.push_back({listener.socket.get(), POLLIN, 0});
    if (poll(waits.data(), waits.size(), discovery_interval.count()) <= 0) continue;
    running.remove_if(
        [](const auto& one) { return one.wait_for(Duration(0)) == std::future_status::ready; });
    for (const Listener& listener : listeners_) {
      Descriptor client(accept4(listener.socket.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!client || running.size() >= max_relayed_connections) continue;
      running.push_back(std::async(std::launch::async, &PortRelay::relay, this, std::move(client),
                                   listener.kind != Listener::Kind::service, listener.port, stop));
    }
  }
}

}  // namespace hubward::sandbox
