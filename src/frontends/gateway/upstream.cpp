#include "frontends/gateway/upstream.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "protocols/github/dial.hpp"
#include "protocols/http/gzip.hpp"

namespace hubward::gateway {
namespace {

constexpr std::chrono::seconds max_idle_time{30};
/// A server may close an idle connection just as a request arrives, and a write cannot be repeated.
constexpr std::chrono::seconds max_idle_time_for_write{3};
constexpr std::chrono::seconds min_stall_timeout{60};

std::string head_of(const Outgoing& request, const Secret& token, std::uintmax_t body_size) {
  const github::Url& url = request.url;
  std::string head = fmt::format("{} {}{}{} HTTP/1.1\r\nHost: {}\r\n", request.method, url.path,
                                 url.query.empty() ? "" : "?", url.query, authority_of(url));
  for (const auto& [name, value] : request.headers) head += fmt::format("{}: {}\r\n", name, value);
  if (!token.empty()) {
    head +=
        request.scheme == AuthScheme::basic
            ? fmt::format("Authorization: Basic {}\r\n", base64("x-access-token:" + token.reveal()))
            : fmt::format("Authorization: Bearer {}\r\n", token.reveal());
  }
  if (request.method != "GET" && request.method != "HEAD")
    head += fmt::format("Content-Length: {}\r\n", body_size);
  return head + "\r\n";
}

Result<> write_request(net::Stream& stream, const Outgoing& request, const Secret& token) {
  if (request.file.empty())
    return stream.write(head_of(request, token, request.body.size()) + request.body);
  const Descriptor file = TRY(open_file(request.file, O_RDONLY));
  std::error_code ignored;
  std::string piece =
      head_of(request, token, request.body.size() + file_size(request.file, ignored)) +
      request.body;
  for (std::size_t size = 1; size > 0; piece.clear()) {
    TRY(stream.check_stop());
    size = TRY(read_some(file.get(), piece, request.file.native()));
    TRY(stream.write(piece));
  }
  return {};
}

}  // namespace

struct Upstream::Connection {
  Connection(std::string origin, std::unique_ptr<net::Stream> opened)
      : origin(std::move(origin)), stream(std::move(opened)), reader(*stream) {}

  std::string origin;
  std::unique_ptr<net::Stream> stream;
  http::MessageReader reader;
  SteadyClock::time_point idle_since;
};

Result<> Upstream::Reply::decode() {
  const std::string encoding = lowered(head.header("content-encoding"));
  if (encoding.empty() || encoding == "identity") return {};
  if (encoding != "gzip")
    return fail(ErrorKind::failed, "GitHub's reply has an encoding that was not asked for");
  std::erase_if(head.headers,
                [](const auto& header) { return header.first == "content-encoding"; });
  body = http::gunzipped(std::move(body));
  length.reset();
  return {};
}

Result<Upstream::Reply> Upstream::send(const Outgoing& request, const std::stop_token& stop) {
  if (request.scheme == AuthScheme::none) return send_as(request, Secret(), stop);
  const Deadline deadline(std::chrono::minutes(2), stop);
  github::Credential credential = TRY(credentials_.get(request.access, deadline));
  Reply reply = TRY(send_as(request, credential.token, stop));
  if (reply.head.status != 401) return reply;
  credentials_.forget(credential);
  if (github::Credential renewed = TRY(credentials_.get(request.access, deadline));
      renewed.token.reveal() != credential.token.reveal()) {
    credential = std::move(renewed);
    reply = TRY(send_as(request, credential.token, stop));
    if (reply.head.status != 401) return reply;
  }
  // A 401 would make the client ask its user for a password.
  return fail(ErrorKind::refused,
              credential.token.empty()
                  ? "this needs a token, and hubward has none"
                  : fmt::format("GitHub refused hubward's token {}", credential.origin),
              credential.remedy);
}

Result<Upstream::Reply> Upstream::send_as(const Outgoing& request, const Secret& token,
                                          const std::stop_token& stop) {
  std::shared_ptr<Connection> connection = take_idle(request);
  const bool is_reused = connection != nullptr;
  if (!is_reused) {
    const Deadline deadline(network_.stall_timeout, stop);
    connection = std::make_shared<Connection>(
        request.url.origin(),
        TRY(github::dial(request.url, network_, github::Destinations::any, deadline)));
  }
  net::Stream& stream = *connection->stream;
  stream.stop = stop;
  // GitHub may take long over a pack, where the API answers within seconds.
  stream.stall_timeout = request.scheme == AuthScheme::bearer && request.file.empty()
                             ? network_.stall_timeout
                             : std::max(network_.stall_timeout, min_stall_timeout);
  const Result<> written = write_request(stream, request, token);
  // A server that refuses a request may say so, and close, before it has read the body.
  Result<http::Response> head = written || stream.has_input()
                                    ? connection->reader.read_response(request.method == "HEAD")
                                    : fail(written.error());
  if (!head && request.writes) {
    return fail(
        ErrorKind::uncertain,
        "GitHub gave no answer, so this may or may not have happened: " + head.error().cause,
        "Check before you repeat it.");
  }
  if (!head && is_reused && !head.error().interrupted()) return send_as(request, token, stop);
  if (!head) {
    return fail(head.error().kind == ErrorKind::usage ? ErrorKind::failed : head.error().kind,
                "GitHub gave no answer: " + head.error().cause);
  }

  const std::optional<std::uint64_t> length = connection->reader.content_length();
  return Reply{
      *std::move(head), length,
      [this, connection, is_whole = written.has_value()]() mutable -> Result<std::string_view> {
        if (!connection) return std::string_view();
        const std::string_view piece = TRY(connection->reader.read_body());
        if (piece.empty() && is_whole && connection->reader.can_continue())
          keep_idle(std::move(connection));
        return piece;
      }};
}

std::shared_ptr<Upstream::Connection> Upstream::take_idle(const Outgoing& request) {
  const std::string origin = request.url.origin();
  const auto now = SteadyClock::now();
  const std::scoped_lock lock(mutex_);
  std::erase_if(idle_, [&](const auto& idle) { return now - idle->idle_since > max_idle_time; });
  const auto found = std::ranges::find(idle_, origin, &Connection::origin);
  if (found == idle_.end() ||
      (request.writes && now - (*found)->idle_since > max_idle_time_for_write))
    return nullptr;
  const std::shared_ptr<Connection> connection = std::move(*found);
  idle_.erase(found);
  return connection->stream->has_input() ? nullptr : connection;
}

void Upstream::keep_idle(std::shared_ptr<Connection> connection) {
  connection->idle_since = SteadyClock::now();
  const std::scoped_lock lock(mutex_);
  idle_.push_front(std::move(connection));
  if (idle_.size() > network_.max_idle_connections) idle_.pop_back();
}

std::string authority_of(const github::Url& url) {
  return url.port.empty() ? url.host : url.host + ':' + url.port;
}

}  // namespace hubward::gateway
