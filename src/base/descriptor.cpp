#include "base/descriptor.hpp"

#include <array>
#include <cerrno>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward {
namespace {

/// Inherited descriptors may be non-blocking, so this waits until `fd` is ready after EAGAIN.
bool should_retry(int fd, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd poll_fd{.fd = fd, .events = event};
  return poll(&poll_fd, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

void Descriptor::close() {
  // NOLINTNEXTLINE(clang-analyzer-core.*): it takes a return from TRY for the end of a variable.
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

Result<std::size_t> read_some(int fd, std::string& buffer, std::string_view name) {
  std::array<char, 64_KiB> chunk;  // NOLINT(*-member-init): only what read() fills is used.
  ssize_t count = 0;
  while ((count = read(fd, chunk.data(), chunk.size())) < 0) {
    if (!should_retry(fd, POLLIN)) return fail_with_errno("read", name);
  }
  buffer.append(chunk.data(), static_cast<std::size_t>(count));
  return static_cast<std::size_t>(count);
}

Result<std::string> read_all(int fd, std::size_t limit, std::string_view name) {
  std::string content;
  while (TRY(read_some(fd, content, name)) > 0) {
    if (content.size() > limit) {
      return fail(ErrorKind::refused,
                  fmt::format("{} is larger than {}", name, format_size(limit)));
    }
  }
  return content;
}

Result<> write_all(int fd, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = write(fd, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!should_retry(fd, POLLOUT)) {
      return fail_with_errno("write", name);
    }
  }
  return {};
}

std::string format_size(std::size_t bytes) {
  if (bytes < 1_KiB) return pluralize(bytes, "byte");
  const std::size_t unit = bytes < 1_MiB ? 1_KiB : 1_MiB;
  const std::size_t tenths = (bytes * 10 + unit / 2) / unit;
  return fmt::format("{}{} {}", tenths / 10,
                     tenths % 10 == 0 ? "" : fmt::format(".{}", tenths % 10),
                     unit == 1_KiB ? "KiB" : "MiB");
}

}  // namespace hubward
