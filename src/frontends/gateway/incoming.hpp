#pragma once

#include "classify/github/wire.hpp"
#include "protocols/github/url.hpp"
#include "protocols/http/message_reader.hpp"
#include "protocols/http/response_writer.hpp"

namespace hubward::gateway {

/// This is a client's request to one of GitHub's hosts, whose body has not been read yet.
struct Incoming {
  Incoming(http::Request head, github::Url url, http::MessageReader& reader, net::Stream& stream)
      : request(std::move(head)),
        url(std::move(url)),
        reader(reader),
        stream(stream),
        reply(stream, request) {}

  /// Refuses a body that announces more than `limit` bytes, before the client sends it.
  Result<http::BodySource> open_body(std::size_t limit);
  Result<std::string> read_body(std::size_t limit);
  /// Returns those of the client's headers that are among the space-separated `names`, or that are
  /// harmless on any request. A credential, a cookie or an override is never among them.
  [[nodiscard]] http::Headers forwarded_headers(std::string_view names = {}) const;

  http::Request request;
  /// The path and the query are as they were sent.
  github::Url url;
  classify::WireTarget target;
  http::MessageReader& reader;
  net::Stream& stream;
  http::ResponseWriter reply;
  /// This returns the id of the local process that has sent the request, or 0.
  std::function<std::int64_t()> sender;
};

/// Refuses a request that GitHub might read differently, and otherwise says what it is for.
Result<classify::WireTarget> check_request(const Incoming& incoming, classify::Site site);

}  // namespace hubward::gateway
