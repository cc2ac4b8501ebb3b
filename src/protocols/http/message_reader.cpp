#include "protocols/http/message_reader.hpp"

#include <variant>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/http/server.hpp"

namespace hubward::http {
namespace {

namespace beast = boost::beast::http;

constexpr std::size_t read_size = 128_KiB;

Failure malformed(std::string_view why, int status = 400) {
  return fail(
      Error{ErrorKind::usage, fmt::format("this is not valid HTTP/1.1: {}", why), "", status});
}

std::string_view view_of(boost::beast::string_view text) { return {text.data(), text.size()}; }

Result<> check_framing(const Request& request, unsigned version) {
  if (!request.headers.contains("transfer-encoding")) return {};
  if (version == 11 && equal_ignoring_case(request.header("transfer-encoding"), "chunked") &&
      !request.headers.contains("content-length")) {
    return {};
  }
  return malformed("the length of its body is ambiguous");
}

}  // namespace

class MessageReader::Parser {
 public:
  using RequestParser = beast::request_parser<beast::buffer_body>;
  using ResponseParser = beast::response_parser<beast::buffer_body>;

  explicit Parser(net::Stream& stream) : stream(stream) {}

  /// Returns null if the stream ends before the head's first byte.
  template <typename Kind>
  Result<Kind*> read_head(Duration timeout, bool skips_body) {
    Kind& parser = current.emplace<Kind>();
    parser.header_limit(max_header_bytes);
    parser.body_limit(UINT64_MAX);
    parser.skip(skips_body);
    if (input.size() == 0 && TRY(fill()) == 0) return nullptr;
    const Deadline deadline(timeout, stream.stop);
    while (!parser.is_header_done()) {
      TRY(deadline.check());
      stream.stall_timeout = std::min(stream.stall_timeout, timeout);
      TRY(advance(parser));
    }
    parser.eager(true);
    return &parser;
  }

  Result<std::string_view> read_body(auto& parser) {
    auto& body = parser.get().body();
    while (!parser.is_done()) {
      TRY(stream.check_stop());
      body.data = output.data();
      body.size = output.size();
      TRY(advance(parser));
      if (body.size < output.size())
        return std::string_view(output.data(), output.size() - body.size);
    }
    return std::string_view();
  }

  net::Stream& stream;
  boost::beast::flat_buffer input;
  std::variant<RequestParser, ResponseParser> current;

 private:
  /// Waits for some input, and then takes whatever else has arrived, since TLS yields small
  /// records.
  Result<std::size_t> fill() {
    // Asking for the whole size beside a few bytes that are left would grow the buffer each time.
    const auto space = input.prepare(read_size - std::min(input.size(), read_size / 2));
    const std::span buffer(static_cast<char*>(space.data()), space.size());
    std::size_t size = TRY(stream.read(buffer));
    for (std::size_t more = size; more >= 4_KiB && size < buffer.size(); size += more) {
      more = stream.try_read(buffer.subspan(size)).size;
    }
    input.commit(size);
    return size;
  }

  Result<> advance(auto& parser) {
    boost::beast::error_code error;
    if (input.size() == 0 || std::exchange(needs_more_, false)) {
      if (input.size() > read_size) return malformed("a chunk's header is too long");
      if (TRY(fill()) == 0) {
        if (parser.is_header_done()) parser.put_eof(error);
        if (parser.is_done()) return {};
        return fail(ErrorKind::failed, "the connection ended in the middle of a message");
      }
    }
    input.consume(parser.put(input.data(), error));
    needs_more_ = error == beast::error::need_more;
    if (!error || needs_more_ || error == beast::error::need_buffer) return {};
    return malformed(error.message(), error == beast::error::header_limit ? 431 : 400);
  }

  std::vector<char> output = std::vector<char>(read_size);
  bool needs_more_ = false;
};

MessageReader::MessageReader(net::Stream& stream) : parser_(std::make_unique<Parser>(stream)) {}

MessageReader::~MessageReader() = default;

Result<std::optional<Request>> MessageReader::read_request(Duration timeout) {
  const auto* parser = TRY(parser_->read_head<Parser::RequestParser>(timeout, false));
  if (parser == nullptr) return std::nullopt;
  const auto& head = parser->get();
  std::string_view target = view_of(head.target());
  Request request{.method = std::string(view_of(head.method_string()))};
  request.path = take_until(target, '?');
  request.query = target;
  request.is_http_1_0 = head.version() == 10;
  for (const auto& field : head)
    request.add_header(view_of(field.name_string()), view_of(field.value()));
  TRY(check_framing(request, head.version()));
  return request;
}

Result<Response> MessageReader::read_response(bool is_to_head_request) {
  Response response{.status = 100};
  while (response.status / 100 == 1) {
    const auto* parser = TRY(parser_->read_head<Parser::ResponseParser>(
        parser_->stream.stall_timeout, is_to_head_request));
    if (parser == nullptr) return fail(ErrorKind::failed, "the connection ended without an answer");
    response = {.status = static_cast<int>(parser->get().result_int())};
    for (const auto& field : parser->get()) {
      response.headers.emplace_back(lowered(view_of(field.name_string())), view_of(field.value()));
    }
  }
  return response;
}

Result<std::string_view> MessageReader::read_body() {
  return std::visit([this](auto& parser) { return parser_->read_body(parser); }, parser_->current);
}

std::optional<std::uint64_t> MessageReader::content_length() const {
  const auto length =
      std::visit([](const auto& parser) { return parser.content_length(); }, parser_->current);
  return length ? std::optional(*length) : std::nullopt;
}

bool MessageReader::is_done() const {
  return std::visit([](const auto& parser) { return parser.is_done(); }, parser_->current);
}

bool MessageReader::can_continue() const {
  return is_done() &&
         std::visit([](const auto& parser) { return parser.keep_alive(); }, parser_->current);
}

void MessageReader::release() {
  const auto rest = parser_->input.cdata();
  parser_->stream.unread({static_cast<const char*>(rest.data()), rest.size()});
  parser_->input.clear();
}

Result<std::string> read_whole(const BodySource& source, std::size_t limit) {
  std::string body;
  for (std::string_view piece; !(piece = TRY(source())).empty();) {
    if (body.size() + piece.size() > limit) return too_large("a body", limit);
    body += piece;
  }
  return body;
}

Failure too_large(std::string_view what, std::size_t limit) {
  return fail(Error{ErrorKind::usage,
                    fmt::format("{} may have at most {}", what, format_size(limit)),
                    "Send less at once.", 413});
}

}  // namespace hubward::http
