#include "credentials/callback.hpp"

#include <deque>
#include <vector>

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::credentials {
namespace {

/// Browsers open connections that they never use.
constexpr std::size_t most_visitors = 16;
constexpr std::size_t longest_visit = 32_KiB;

struct CallbackRequest {
  Descriptor socket;
  std::string request;
};

Descriptor kept_from_children(int socket) {
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  fcntl(socket, F_SETFL, O_NONBLOCK);
  return Descriptor(socket);
}

Json query_in(std::string_view request) {
  Json query = Json::object();
  if (!consume_prefix(request, "GET /callback?")) return query;
  for (std::string_view field : split(take_until(request, ' '), '&')) {
    const std::string_view name = take_until(field, '=');
    if (name == "state" || name == "code" || name == "error") query[name] = percent_decoded(field);
  }
  return query;
}

void show_out(CallbackRequest& visitor, std::string_view status, std::string_view text) {
  std::ignore =
      write_all(visitor.socket.get(),
                fmt::format("HTTP/1.1 {}\r\nContent-Type: text/plain\r\nContent-Length: "
                            "{}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{}",
                            status, text.size(), text),
                "the browser");
  visitor.socket.close();
}

/// Reads what has come. Null unless that completes a visit with the right state.
Json hear(CallbackRequest& visitor, std::string_view state) {
  if (read_some(visitor.socket.get(), visitor.request, "the browser").value_or(0) == 0 ||
      visitor.request.size() > longest_visit) {
    visitor.socket.close();
  }
  if (!visitor.socket || !contains(visitor.request, "\r\n\r\n")) return {};
  Json query = query_in(visitor.request);
  if (string_at(query, "state") != state) {
    show_out(visitor, "400 Bad Request", "This is not the login that hubward is waiting for.\n");
    return {};
  }
  show_out(visitor, "200 OK", "hubward has GitHub's answer. You can close this page.\n");
  return query;
}

}  // namespace

Result<Callback> Callback::listen_on(std::uint16_t port) {
  Callback callback;
  callback.socket_ = kept_from_children(socket(AF_INET, SOCK_STREAM, 0));
  const int fd = callback.socket_.get();
  const int yes = 1;
  setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  // NOLINTNEXTLINE(*-reinterpret-cast): that is how sockets take an address.
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (fd < 0 || bind(fd, general, size) != 0 || listen(fd, most_visitors) != 0 ||
      getsockname(fd, general, &size) != 0) {
    return fail_with_errno("listen on", fmt::format("port {} for the login", port));
  }
  callback.port_ = ntohs(address.sin_port);
  return callback;
}

std::string Callback::url() const { return fmt::format("http://localhost:{}/callback", port_); }

Result<Json> Callback::await(std::string_view state, const Deadline& deadline) const {
  std::deque<CallbackRequest> visitors;
  while (true) {
    TRY(deadline.check());
    std::vector<pollfd> sockets;
    sockets.reserve(visitors.size() + 1);
    for (const CallbackRequest& visitor : visitors)
      sockets.push_back({visitor.socket.get(), POLLIN, 0});
    sockets.push_back({socket_.get(), POLLIN, 0});
    poll(sockets.data(), sockets.size(), Deadline::tick.count());

    for (std::size_t i = 0; i < visitors.size(); ++i) {
      if (sockets[i].revents == 0) continue;
      if (Json query = hear(visitors[i], state); !query.is_null()) return query;
    }
    std::erase_if(visitors, [](const CallbackRequest& visitor) { return !visitor.socket; });
    if (const int fd = accept(socket_.get(), nullptr, nullptr); fd >= 0) {
      if (visitors.size() == most_visitors) visitors.pop_front();
      visitors.push_back({kept_from_children(fd)});
    }
  }
}

}  // namespace hubward::credentials
