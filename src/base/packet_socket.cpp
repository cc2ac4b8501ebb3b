#include "base/packet_socket.hpp"

#include <array>
#include <cstring>

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace hubward {
namespace {

using Control = std::array<char, CMSG_SPACE(max_packet_files * sizeof(int))>;

Result<Descriptor> open_socket(const Path& path, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.native().size() >= sizeof address.sun_path) {
    return fail(ErrorKind::failed,
                fmt::format("{} is too long a path for a socket", path.native()));
  }
  path.native().copy(std::data(address.sun_path), path.native().size());
  Descriptor opened(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0));
  // NOLINTNEXTLINE(*-reinterpret-cast): that is how sockets take an address.
  if (!opened ||
      attach(opened.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return fail_with_errno("use the socket", path.native());
  }
  return opened;
}

}  // namespace

Result<Descriptor> listen_for_packets(const Path& path) {
  Descriptor listener = TRY(open_socket(path, bind));
  if (listen(listener.get(), SOMAXCONN) != 0) return fail_with_errno("listen on", path.native());
  return listener;
}

Result<Descriptor> connect_for_packets(const Path& path) { return open_socket(path, connect); }

Result<std::pair<Descriptor, Descriptor>> packet_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return fail_with_errno("open", "a socket");
  return std::pair(Descriptor(ends[0]), Descriptor(ends[1]));
}

Result<> send_packet(int socket, std::string text, std::span<const int> files) {
  if (text.size() > max_packet_bytes || files.size() > max_packet_files)
    return fail(ErrorKind::usage, "the message is too long");
  iovec data{text.data(), text.size()};
  alignas(cmsghdr) Control control{};
  msghdr message{.msg_iov = &data, .msg_iovlen = 1};
  if (!files.empty()) {
    message.msg_control = control.data();
    message.msg_controllen = CMSG_SPACE(files.size_bytes());
    const cmsghdr header{.cmsg_len = CMSG_LEN(files.size_bytes()),
                         .cmsg_level = SOL_SOCKET,
                         .cmsg_type = SCM_RIGHTS};
    std::memcpy(control.data(), &header, sizeof header);
    std::memcpy(&control.at(CMSG_LEN(0)), files.data(), files.size_bytes());
  }
  return sendmsg(socket, &message, MSG_NOSIGNAL) >= 0 ? Result<>()
                                                      : fail_with_errno("send", "a message");
}

Result<Packet> receive_packet(int socket) {
  ssize_t size = 0;
  while ((size = recv(socket, nullptr, 0, MSG_PEEK | MSG_TRUNC)) < 0 && errno == EINTR) continue;
  if (size <= 0) return fail(ErrorKind::failed, "the other process has ended");
  Packet packet{std::string(std::min(static_cast<std::size_t>(size), max_packet_bytes), '\0')};
  iovec data{packet.text.data(), packet.text.size()};
  alignas(cmsghdr) Control control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  if (recvmsg(socket, &message, MSG_CMSG_CLOEXEC) < 0)
    return fail_with_errno("receive", "a message");
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message);
      header != nullptr && header->cmsg_type == SCM_RIGHTS) {
    for (std::size_t at = CMSG_LEN(0); at < header->cmsg_len; at += sizeof(int)) {
      int file = -1;
      std::memcpy(&file, &control.at(at), sizeof file);
      packet.files.emplace_back(file);
    }
  }
  if ((message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0)
    return fail(ErrorKind::usage, "the message is too long");
  return packet;
}

}  // namespace hubward
