#include "protocols/mcp/stdio.hpp"

#include <mutex>
#include <optional>

#include <poll.h>

#include "base/text.hpp"
#include "protocols/mcp/id_finder.hpp"
#include "protocols/mcp/session.hpp"

namespace hubward::mcp {
namespace {

/// The official clients wait two seconds after closing our input before they send a signal.
constexpr Duration finish_timeout{1500};

/// Splits bytes into messages for a session, and answers invalid lines with an error.
class LineReader {
 public:
  LineReader(Session& session, const Send& send, const MessageLogger& logger)
      : session_(session), send_(send), logger_(logger) {}

  void feed(std::string_view bytes) {
    while (!bytes.empty()) {
      const bool completes_line = contains(bytes, '\n');
      append(take_until(bytes, '\n'));
      if (completes_line) end_line();
    }
  }

  void end_line() {
    const std::string line = std::exchange(line_, {});
    if (const std::optional<IdFinder> skipped = std::exchange(oversized_, std::nullopt)) {
      send_(response(skipped->id(),
                     reject(RpcCode::invalid_request,
                            "the message is larger than " + format_size(max_message_bytes))));
    } else if (!trim(line).empty()) {
      deliver(line);
    }
  }

 private:
  void append(std::string_view part) {
    if (!oversized_ && line_.size() + part.size() > max_message_bytes) {
      oversized_.emplace().feed(std::exchange(line_, {}));
    }
    if (oversized_) {
      oversized_->feed(part);
    } else {
      line_ += part;
    }
  }

  void deliver(std::string_view line) {
    Result<Json> message = parse_json(line);
    if (logger_) logger_("in", message ? *message : Json(line));
    if (message) {
      session_.receive(*std::move(message));
      return;
    }
    IdFinder finder;
    finder.feed(line);
    send_(response(finder.id(), reject(RpcCode::parse_error, message.error().text())));
  }

  Session& session_;
  const Send& send_;
  const MessageLogger& logger_;
  std::string line_;
  std::optional<IdFinder> oversized_;
};

/// Returns false if it was stopped before anything could be read.
bool await_input(int fd, const std::stop_token& stop) {
  constexpr int poll_timeout_ms = 200;
  pollfd input{.fd = fd, .events = POLLIN};
  while (!stop.stop_requested()) {
    if (poll(&input, 1, poll_timeout_ms) > 0) return true;
  }
  return false;
}

}  // namespace

Result<> serve_stdio(Service& service, int input, int output, const std::stop_token& shutdown,
                     const MessageLogger& logger) {
  std::stop_source stop;
  const std::stop_callback on_shutdown(shutdown, [&stop] { stop.request_stop(); });

  std::mutex output_mutex;
  const Send send = [&](const Json& message) {
    if (logger) logger("out", message);
    const std::string line = to_text(message) + '\n';
    const std::scoped_lock lock(output_mutex);
    if (!write_all(output, line, "the output")) stop.request_stop();
  };

  Session session(service, send);
  LineReader reader(session, send, logger);
  for (std::string bytes; await_input(input, stop.get_token()); bytes.clear()) {
    if (TRY(read_some(input, bytes, "the input")) == 0) {
      reader.end_line();
      session.await_calls(Deadline(finish_timeout, stop.get_token()));
      break;
    }
    reader.feed(bytes);
  }
  return {};
}

}  // namespace hubward::mcp
