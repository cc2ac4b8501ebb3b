// This class reads HTTP/1.1 messages from a stream with Beast's parser, and hands out each body in
// pieces. Whatever two parsers could frame differently is an error.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "protocols/http/exchange.hpp"
#include "protocols/net/stream.hpp"

namespace hubward::http {

/// A source returns the next piece of a body, which is valid until the next call, or "" at its end.
using BodySource = std::function<Result<std::string_view>()>;

/// Collects a body. Past `limit` bytes it fails with the status 413.
Result<std::string> read_whole(const BodySource& source, std::size_t limit);

Failure too_large(std::string_view what, std::size_t limit);

class MessageReader {
 public:
  explicit MessageReader(net::Stream& stream);
  MessageReader(const MessageReader&) = delete;
  MessageReader& operator=(const MessageReader&) = delete;
  ~MessageReader();

  /// Reads a head, whose end has to follow its start within `timeout`. Returns nothing if the
  /// stream ends first. A malformed head is an error that has a status.
  Result<std::optional<Request>> read_request(Duration timeout);
  /// Skips interim replies. The names of headers are in lower case.
  Result<Response> read_response(bool is_to_head_request);
  /// This is a `BodySource` for the current message.
  Result<std::string_view> read_body();
  [[nodiscard]] BodySource body() { return std::bind_front(&MessageReader::read_body, this); }

  [[nodiscard]] std::optional<std::uint64_t> content_length() const;
  [[nodiscard]] bool is_done() const;
  /// Returns whether the message is read to its end, and another may follow.
  [[nodiscard]] bool can_continue() const;
  /// Hands what was read ahead back to the stream.
  void release();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace hubward::http
