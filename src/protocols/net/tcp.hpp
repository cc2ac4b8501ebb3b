// These calls take numeric addresses, and are for sockets on this machine.
#pragma once

#include <cstdint>

#include "base/descriptor.hpp"

namespace hubward::net {

Result<Descriptor> listen_on(const std::string& address, std::uint16_t port);

/// Connects `socket`, whose family is AF_INET or AF_INET6, to a port of localhost.
Result<> connect_to_localhost(const Descriptor& socket, int family, std::uint16_t port);

}  // namespace hubward::net
