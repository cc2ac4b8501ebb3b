// The sandbox has a loopback network of its own. This class relays connections to the local
// services that the user has named, and from the user's browser to the sandbox's servers.
#pragma once

#include <future>
#include <list>
#include <map>
#include <mutex>
#include <set>

#include "base/deadline.hpp"
#include "base/descriptor.hpp"

namespace hubward::sandbox {

using Ports = std::set<std::uint16_t>;

/// The user reaches the sandbox's servers here. On localhost, one could pose as a service of
/// theirs.
inline constexpr std::string_view sandbox_address = "127.0.0.2";

class PortRelay {
 public:
  /// The descriptors are those of `InitFile`.
  PortRelay(Descriptor socket_source, Descriptor port_list, Ports taken)
      : socket_source_(std::move(socket_source)),
        port_list_(std::move(port_list)),
        taken_(std::move(taken)) {}

  /// `listener` is in the sandbox.
  void open_service(std::uint16_t port, Descriptor listener);
  /// Offers a port of the sandbox as localhost.
  Result<> publish(std::uint16_t port);

  void run(const std::stop_token& stop, int wake);

 private:
  struct Listener {
    enum class Kind : std::uint8_t { service, published, discovered };
    Kind kind = Kind::service;
    std::uint16_t port = 0;
    Descriptor socket;
  };

  void discover_servers();
  Descriptor socket_in_sandbox(int family);
  void relay(Descriptor client, bool leads_inside, std::uint16_t port, const std::stop_token& stop);

  std::mutex socket_source_mutex_;
  Descriptor socket_source_;
  Descriptor port_list_;
  /// hubward itself listens on these ports in the sandbox.
  Ports taken_;
  std::vector<Listener> listeners_;
};

}  // namespace hubward::sandbox
