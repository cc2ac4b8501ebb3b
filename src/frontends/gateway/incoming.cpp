#include "frontends/gateway/incoming.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/word_list.hpp"
#include "frontends/gateway/upstream.hpp"

namespace hubward::gateway {

Result<http::BodySource> Incoming::open_body(std::size_t limit) {
  if (reader.content_length().value_or(0) > limit)
    return http::too_large("this request's body", limit);
  if (!reader.is_done() && equal_ignoring_case(request.header("expect"), "100-continue")) {
    TRY(stream.write("HTTP/1.1 100 Continue\r\n\r\n"));
  }
  return reader.body();
}

Result<std::string> Incoming::read_body(std::size_t limit) {
  return http::read_whole(TRY(open_body(limit)), limit);
}

http::Headers Incoming::forwarded_headers(std::string_view names) const {
  constexpr std::string_view harmless =
      "accept accept-language cache-control if-modified-since if-none-match pragma user-agent";
  http::Headers headers;
  for (const auto& [name, value] : request.headers) {
    if (is_among(name, harmless) || is_among(name, names)) headers.emplace_back(name, value);
  }
  return headers;
}

Result<classify::WireTarget> check_request(const Incoming& incoming, classify::Site site) {
  const http::Request& request = incoming.request;
  const github::Url& url = incoming.url;
  const std::string host = lowered(request.header("host"));
  if (host != authority_of(url) &&
      (!url.port.empty() || host != url.host + (url.scheme == "https" ? ":443" : ":80"))) {
    return classify::bad_request("its Host is not the one that it connected to");
  }
  const auto overrides_method = [](const auto& header) {
    return is_among(replace_all(header.first, "_", "-"),
                    "x-http-method-override x-http-method x-method-override");
  };
  if (std::ranges::any_of(request.headers, overrides_method))
    return classify::bad_request("it overrides its method");
  if (is_among(request.method, "GET HEAD OPTIONS") && !incoming.reader.is_done()) {
    return classify::bad_request("a " + request.method + " has no body");
  }
  return classify::find_target(site, request.method, url.path, url.query);
}

}  // namespace hubward::gateway
