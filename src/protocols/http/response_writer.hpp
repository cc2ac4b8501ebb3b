#pragma once

#include <optional>
#include <string>

#include "protocols/http/exchange.hpp"
#include "protocols/net/stream.hpp"

namespace hubward::http {

/// This class writes one reply to a stream, and frames it itself whatever its headers said.
class ResponseWriter {
 public:
  ResponseWriter(net::Stream& stream, const Request& request)
      : stream_(stream), is_head_(request.method == "HEAD"), takes_chunks_(!request.is_http_1_0) {}

  /// Sends a whole reply.
  Result<> send(Response response);
  /// Starts a reply whose body follows in pieces. The head goes out with the first of them.
  void start(Response head, std::optional<std::uint64_t> length = {});
  Result<> write(std::string_view piece);
  Result<> finish();

  /// Returns 0 until a reply has started.
  [[nodiscard]] int status() const { return status_; }
  /// Returns whether the reply is complete, and the connection can take another request.
  [[nodiscard]] bool can_continue() const { return is_finished_ && takes_chunks_ && !closes; }

  /// If this is set before the start, the head says that the connection will close.
  bool closes = false;

 private:
  net::Stream& stream_;
  bool is_head_;
  bool takes_chunks_;
  bool is_chunked_ = false;
  bool is_finished_ = false;
  int status_ = 0;
  std::string pending_;
};

}  // namespace hubward::http
