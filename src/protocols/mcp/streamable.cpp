#include "protocols/mcp/streamable.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "protocols/mcp/methods.hpp"
#include "protocols/mcp/protocol_mode.hpp"

namespace hubward::mcp {
namespace {

constexpr std::string_view version_header = "mcp-protocol-version";
constexpr std::string_view session_header = "mcp-session-id";
/// The messages of a batch run one after another, on one thread.
constexpr std::size_t max_batch_size = 32;

std::string new_session(ClientFeatures features) {
  return fmt::format("{}-{}{}{}", random_hex<16>(), features.form ? "f" : "x",
                     features.url ? "u" : "x", features.apps ? "a" : "");
}

ClientFeatures features_of(std::string_view session) {
  take_until(session, '-');
  return {.form = contains(session, 'f'),
          .url = contains(session, 'u'),
          .apps = contains(session, 'a')};
}

/// A value that a header cannot hold comes in base64.
std::string header_value(std::string_view sent) {
  std::string_view encoded = sent;
  return consume_prefix(encoded, "=?base64?") && consume_suffix(encoded, "?=")
             ? base64_decoded(encoded).value_or("")
             : std::string(sent);
}

/// Proxies route by these headers, so they have to say what the body says.
RpcResult<ProtocolMode> check_headers(const Request& request, const http::Request& sent) {
  const std::string_view version = sent.header(version_header);
  const bool claims_modern = !version.empty() && negotiate(version) != version;
  const auto mismatch = [](std::string_view name) {
    return reject(RpcCode::header_mismatch,
                  fmt::format("the header {} is missing, or does not match the body", name));
  };
  const std::string_view stated = revision_in(request.params);
  if (!stated.empty() && stated != version) return mismatch("MCP-Protocol-Version");
  if (claims_modern && stated.empty() && version != modern_revision) return unsupported(version);
  RpcResult<ProtocolMode> mode = mode_of(request, claims_modern);
  if (mode != ProtocolMode::modern) return mode;
  if (sent.header("mcp-method") != request.method) return mismatch("Mcp-Method");
  const bool is_named = request.method == "tools/call" || request.method == "prompts/get";
  const std::string_view name = string_at(request.params, is_named ? "name" : "uri");
  if ((is_named || request.method == "resources/read") &&
      header_value(sent.header("mcp-name")) != name) {
    return mismatch("Mcp-Name");
  }
  return mode;
}

http::Response json_response(int status, const Json& body) {
  return {status, {{"Content-Type", "application/json"}}, to_text(body)};
}

}  // namespace

/// The reply is plain JSON, unless something has to go out before the result.
class HttpTransport::Post {
 public:
  Post(HttpTransport& transport, Service& service, http::Exchange& exchange,
       const Interceptor& intercept, const MessageLogger& logger)
      : transport_(transport),
        service_(service),
        exchange_(exchange),
        intercept_(intercept),
        logger_(logger),
        session_(exchange.request.header(session_header)) {}

  void serve(Json message) {
    if (logger_) logger_("in", message);
    const Json reply =
        message.is_array() ? serve_batch(std::move(message)) : handle(std::move(message));
    if (refusal_ && !is_streaming_) {
      exchange_.respond(*std::move(refusal_));
    } else if (is_streaming_) {
      if (!reply.is_null()) send(reply);
    } else {
      if (logger_ && !reply.is_null()) logger_("out", reply);
      exchange_.respond(reply.is_null() ? http::Response{.status = 202}
                                        : json_response(status_, reply));
    }
  }

 private:
  Json serve_batch(Json batch) {
    const std::string_view version = exchange_.request.header(version_header);
    if ((!version.empty() && version != batching_revision) || batch.empty() ||
        batch.size() > max_batch_size) {
      return bad_request({}, reject_batch(max_batch_size).value());
    }
    Json replies;
    for (Json& message : batch) {
      const Json id = member(message, "id");
      Json reply = handle(std::move(message));
      // The others may have had their effect, so the batch as a whole is not refused.
      if (refusal_)
        reply = response(id, reject(RpcCode::internal_error,
                                    std::exchange(refusal_, {}).value_or(http::Response()).body));
      if (!reply.is_null()) replies.push_back(std::move(reply));
    }
    status_ = 200;
    return replies;
  }

  /// Returns the response, or null if the message gets none.
  Json handle(Json message) {
    Message classified = classify(std::move(message));
    if (auto* request = std::get_if<Request>(&classified)) return handle(*request);
    if (const auto* malformed = std::get_if<Malformed>(&classified))
      return bad_request(malformed->id, malformed->error);
    if (auto* answered = std::get_if<Response>(&classified))
      transport_.elicitations_.deliver(std::move(*answered));
    const auto* notice = std::get_if<Notification>(&classified);
    if (notice != nullptr && notice->method == "notifications/cancelled") {
      const std::scoped_lock lock(transport_.mutex_);
      const auto [first, last] =
          transport_.open_calls_.equal_range(key_of(member(notice->params, "requestId")));
      for (auto call = first; call != last; ++call) call->second.request_stop();
    }
    return {};
  }

  Json handle(Request& request) {
    const RpcResult<ProtocolMode> mode = check_headers(request, exchange_.request);
    if (!mode) return bad_request(request.id, mode.error());
    if (intercept_) refusal_ = intercept_(request);
    if (refusal_) return {};
    if (request.method == "initialize" && mode == ProtocolMode::legacy) {
      exchange_.extra_headers.emplace_back(
          "Mcp-Session-Id",
          new_session(ClientFeatures::in(member(request.params, "capabilities"))));
    }
    RpcResult<Json> result = run(request, *mode);
    // Any other error, and every error in legacy mode, has status 200.
    const bool is_unknown_method = !result && result.error().code == RpcCode::method_not_found;
    if (is_unknown_method && mode == ProtocolMode::modern) status_ = 404;
    return response(request.id, std::move(result));
  }

  RpcResult<Json> run(Request& request, ProtocolMode mode) {
    std::stop_source cancellation;
    const auto cancel = [&cancellation] { cancellation.request_stop(); };
    const std::stop_callback on_shutdown(exchange_.shutdown, cancel);
    const std::stop_callback on_client_gone(
        mode == ProtocolMode::modern ? exchange_.client_gone : std::stop_token(), cancel);
    std::unique_lock lock(transport_.mutex_);
    const auto entry = transport_.open_calls_.emplace(
        mode == ProtocolMode::legacy ? key_of(request.id) : "", cancellation);
    lock.unlock();
    // An elicitation needs a stream to go out on.
    const ClientFeatures features = accepts_streams() ? features_of(session_) : ClientFeatures();
    RpcResult<Json> result =
        handle_request(service_, request,
                       {cancellation.get_token(), std::bind_front(&Post::send, this),
                        transport_.elicitations_, features});
    lock.lock();
    transport_.open_calls_.erase(entry);
    return result;
  }

  void send(const Json& message) {
    if (!accepts_streams()) return;
    if (logger_) logger_("out", message);
    const std::scoped_lock lock(sending_);
    if (!std::exchange(is_streaming_, true)) {
      exchange_.open_stream(
          {.headers = {{"Content-Type", "text/event-stream"}, {"X-Accel-Buffering", "no"}}});
    }
    exchange_.stream(fmt::format("event: message\ndata: {}\n\n", to_text(message)));
  }

  Json bad_request(Json id, const RpcError& error) {
    status_ = 400;
    return response(std::move(id), tl::unexpected(error));
  }

  [[nodiscard]] bool accepts_streams() const {
    return contains(exchange_.request.header("accept"), "text/event-stream");
  }
  [[nodiscard]] std::string key_of(const Json& id) const {
    return fmt::format("{} {}", session_, to_text(id));
  }

  HttpTransport& transport_;
  Service& service_;
  http::Exchange& exchange_;
  const Interceptor& intercept_;
  const MessageLogger& logger_;
  std::string_view session_;
  int status_ = 200;
  std::optional<http::Response> refusal_;
  std::mutex sending_;
  bool is_streaming_ = false;
};

void HttpTransport::serve(Service& service, http::Exchange& exchange, const Interceptor& intercept,
                          const MessageLogger& logger) {
  Result<Json> message = parse_json(exchange.request.body);
  if (message) {
    Post(*this, service, exchange, intercept, logger).serve(*std::move(message));
  } else {
    exchange.respond(
        json_response(400, response({}, reject(RpcCode::parse_error, message.error().text()))));
  }
}

}  // namespace hubward::mcp
