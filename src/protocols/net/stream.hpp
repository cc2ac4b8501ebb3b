// A stream is a connection that one thread reads and writes. Each call blocks until the peer is
// ready, so a slow reader slows the writer down instead of filling memory.
#pragma once

#include <chrono>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "base/descriptor.hpp"

namespace hubward::net {

/// This is the result of one attempt that does not block.
struct Transfer {
  enum class State : std::uint8_t { done, wants_input, wants_output, ended, failed };

  State state = State::done;
  std::size_t size = 0;
};

class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// Returns 0 at the end of the stream.
  Result<std::size_t> read(std::span<char> buffer);
  Result<> write(std::string_view bytes);
  /// A stream looks at `stop` only while it waits, so a long transfer has to call this.
  [[nodiscard]] Result<> check_stop() const { return Deadline(stall_timeout, stop).check(); }
  /// Puts bytes back, for the next read.
  void unread(std::string_view bytes) { pushed_back_.insert(0, bytes); }
  /// Returns whether the peer has closed its side. It does not block.
  [[nodiscard]] bool has_hung_up() const;
  /// Returns whether the socket has something to read, if only its end. It does not block.
  [[nodiscard]] bool has_input() const;

  Transfer try_read(std::span<char> buffer);
  virtual Transfer try_write(std::string_view bytes) = 0;
  [[nodiscard]] virtual int socket() const = 0;
  /// Blocks until the socket is ready for what `state` wants.
  Result<> wait_for(Transfer::State state) const;

  /// A call fails if the peer stays silent for this long, or once `stop` is requested.
  Duration stall_timeout = std::chrono::seconds(60);
  std::stop_token stop;

 private:
  virtual Transfer receive(std::span<char> buffer) = 0;

  std::string pushed_back_;
};

class SocketStream final : public Stream {
 public:
  explicit SocketStream(Descriptor socket);

  Transfer try_write(std::string_view bytes) override;
  [[nodiscard]] int socket() const override { return socket_.get(); }

 private:
  Transfer receive(std::span<char> buffer) override;

  Descriptor socket_;
};

/// Copies bytes both ways until both sides have ended, either fails, or `stop` is requested.
void splice(Stream& one, Stream& other, Duration idle_timeout, const std::stop_token& stop);

}  // namespace hubward::net
