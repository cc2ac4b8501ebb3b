#include "protocols/net/address.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <sys/socket.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace hubward::net {
namespace {

using Bytes = std::array<unsigned char, 16>;

struct Block {
  const char* start;
  unsigned prefix_bits;
};

/// These are the blocks that IANA lists as not globally reachable, and multicast.
constexpr auto special_v4 = std::to_array<Block>({{"0.0.0.0", 8},
                                                  {"10.0.0.0", 8},
                                                  {"100.64.0.0", 10},
                                                  {"127.0.0.0", 8},
                                                  {"169.254.0.0", 16},
                                                  {"172.16.0.0", 12},
                                                  {"192.0.0.0", 24},
                                                  {"192.0.2.0", 24},
                                                  {"192.168.0.0", 16},
                                                  {"198.18.0.0", 15},
                                                  {"198.51.100.0", 24},
                                                  {"203.0.113.0", 24},
                                                  {"224.0.0.0", 3}});
constexpr Block global_v6{"2000::", 3};
/// Teredo and 6to4 embed an IPv4 address, which could be a private one.
constexpr auto special_v6 =
    std::to_array<Block>({{"2001::", 23}, {"2001:db8::", 32}, {"2002::", 16}});

bool is_in(int family, const Bytes& address, const Block& block) {
  Bytes start{};
  inet_pton(family, block.start, start.data());
  for (unsigned bit = 0; bit < block.prefix_bits; ++bit) {
    if (((address.at(bit / 8) ^ start.at(bit / 8)) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

/// Returns one end of a connection as /proc/net/tcp spells it.
std::string endpoint_of(int socket, int (*get)(int, sockaddr*, socklen_t*)) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  // NOLINTNEXTLINE(*-reinterpret-cast): that is how sockets take an address.
  get(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return fmt::format("{:08X}:{:04X}", address.sin_addr.s_addr, ntohs(address.sin_port));
}

std::string inode_of_peer(int socket) {
  const Result<Descriptor> file = open_file("/proc/net/tcp", O_RDONLY);
  const std::string table = file ? read_all(file->get(), 64_MiB, "").value_or("") : "";
  const std::string ends =
      endpoint_of(socket, getpeername) + ' ' + endpoint_of(socket, getsockname);
  const std::size_t at = table.find(ends);
  if (at == std::string::npos) return {};
  std::string_view rest = std::string_view(table).substr(at);
  const std::vector<std::string_view> columns = split(take_line(rest), ' ');
  constexpr std::size_t inode_column = 8;
  return columns.size() > inode_column ? std::string(columns[inode_column]) : "";
}

}  // namespace

bool is_ip_address(const std::string& host) {
  Bytes bytes{};
  return inet_pton(contains(host, ':') ? AF_INET6 : AF_INET, host.c_str(), bytes.data()) == 1;
}

bool is_own_address(const std::string& address) {
  ifaddrs* first = nullptr;
  getifaddrs(&first);
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owned(first, freeifaddrs);
  for (const ifaddrs* one = first; one != nullptr; one = one->ifa_next) {
    std::array<char, NI_MAXHOST> text{};
    if (one->ifa_addr != nullptr &&
        getnameinfo(one->ifa_addr, sizeof(sockaddr_in6), text.data(), text.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0 &&
        address == text.data())
      return true;
  }
  return false;
}

bool is_public_address(const std::string& address) {
  Bytes bytes{};
  const int family = contains(address, ':') ? AF_INET6 : AF_INET;
  if (inet_pton(family, address.c_str(), bytes.data()) != 1) return false;
  const auto has_it = [&](const Block& block) { return is_in(family, bytes, block); };
  return family == AF_INET ? std::ranges::none_of(special_v4, has_it)
                           : has_it(global_v6) && std::ranges::none_of(special_v6, has_it);
}

std::int64_t peer_process(int socket) {
  const std::string inode = inode_of_peer(socket);
  if (inode.empty()) return 0;
  const Path wanted = fmt::format("socket:[{}]", inode);
  const std::vector<std::string> none;
  for (const std::string& process : list_folder("/proc").value_or(none)) {
    const Path folder = Path("/proc") / process / "fd";
    if (!is_digit(process.front())) continue;
    for (const std::string& name : list_folder(folder).value_or(none)) {
      std::error_code gone;
      if (std::filesystem::read_symlink(folder / name, gone) == wanted) {
        return parse_integer(process).value_or(0);
      }
    }
  }
  return 0;
}

}  // namespace hubward::net
