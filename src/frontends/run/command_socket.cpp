#include "frontends/run/command_socket.hpp"

#include <array>
#include <cstring>
#include <future>
#include <list>

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace hubward::run_session {
namespace {

constexpr std::size_t max_message_bytes = 192_KiB;
constexpr std::size_t max_running_commands = 256;
constexpr std::size_t stream_count = 3;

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

/// A message is one packet, with room for the three standard streams.
struct Message {
  explicit Message(std::string bytes) : text(std::move(bytes)) {}
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message() = default;

  std::string text;
  iovec data{text.data(), text.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(stream_count * sizeof(int))> control{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

/// Arguments may have any bytes but NUL, which JSON could not carry.
std::string encode(const ForwardedCommand& command) {
  std::string text = fmt::format("d{}{}", command.directory.native(), '\0');
  for (const std::string& argument : command.arguments) text += 'a' + argument + '\0';
  for (const std::string& entry : command.settings.entries()) text += 'e' + entry + '\0';
  return text;
}

ForwardedCommand decode(std::string_view text) {
  ForwardedCommand command;
  std::vector<std::string> entries;
  for (std::string_view field : split(text, '\0')) {
    if (consume_prefix(field, "d")) {
      command.directory = field;
    } else {
      (field.starts_with('a') ? command.arguments : entries).emplace_back(field.substr(1));
    }
  }
  command.settings = Environment(std::move(entries));
  return command;
}

Result<int> run_for(int client, const CommandSocket::Admit& admit) {
  Message message(std::string(max_message_bytes, '\0'));
  const ssize_t size = recvmsg(client, &message.header, MSG_CMSG_CLOEXEC);
  std::array<int, stream_count> streams{-1, -1, -1};
  if (const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
      size >= 0 && control != nullptr && control->cmsg_type == SCM_RIGHTS) {
    std::memcpy(streams.data(), CMSG_DATA(control),
                std::min(control->cmsg_len - CMSG_LEN(0), sizeof streams));
  }
  const std::array owners = {Descriptor(streams[0]), Descriptor(streams[1]),
                             Descriptor(streams[2])};
  if (!owners.back() || (message.header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) != 0) {
    return fail(ErrorKind::usage, "the command is incomplete or too long");
  }
  message.text.resize(static_cast<std::size_t>(size));
  return run_on_streams(TRY(admit(decode(message.text))), streams, client);
}

void serve_client(const Descriptor& client, const CommandSocket::Admit& admit,
                  const std::stop_token& shutdown) {
  const std::stop_callback hang_up(shutdown, [&] { ::shutdown(client.get(), SHUT_RDWR); });
  const Result<int> exit_code = run_for(client.get(), admit);
  const std::string answer = to_text(exit_code ? Json{{"exit_code", *exit_code}}
                                               : Json{{"error", exit_code.error().text()}});
  send(client.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
}

}  // namespace

Result<int> forward_command(const Path& socket, const ForwardedCommand& command) {
  const Descriptor server = TRY(open_socket(socket, connect));
  Message message(encode(command));
  constexpr std::array<int, stream_count> streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  *control = {
      .cmsg_len = CMSG_LEN(sizeof streams), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(control), streams.data(), sizeof streams);
  if (sendmsg(server.get(), &message.header, MSG_NOSIGNAL) < 0)
    return fail_with_errno("send the command to", "`hubward run`");
  std::string text;
  TRY(read_some(server.get(), text, "the answer of `hubward run`"));
  const Json answer = parse_json(text).value_or(Json{{"error", "`hubward run` has ended"}});
  if (const std::optional<std::int64_t> exit_code = integer_at(answer, "exit_code"))
    return static_cast<int>(*exit_code);
  return fail(ErrorKind::failed, std::string(string_at(answer, "error")));
}

Result<CommandSocket> CommandSocket::listen(const Path& path) {
  CommandSocket socket;
  socket.listener_ = TRY(open_socket(path, bind));
  if (::listen(socket.listener_.get(), SOMAXCONN) != 0)
    return fail_with_errno("listen on", path.native());
  return socket;
}

void CommandSocket::serve(const Admit& admit, const std::stop_token& shutdown) const {
  const std::stop_callback wake(shutdown, [this] { ::shutdown(listener_.get(), SHUT_RDWR); });
  std::list<std::future<void>> running;
  while (!shutdown.stop_requested()) {
    Descriptor client(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    running.remove_if(
        [](const auto& one) { return one.wait_for(Duration(0)) == std::future_status::ready; });
    if (!client) {
      std::ignore = Deadline(std::chrono::seconds(1), shutdown).sleep(Deadline::poll_interval);
    } else if (running.size() < max_running_commands) {
      running.push_back(std::async(std::launch::async, serve_client, std::move(client),
                                   std::cref(admit), shutdown));
    }
  }
}

}  // namespace hubward::run_session
