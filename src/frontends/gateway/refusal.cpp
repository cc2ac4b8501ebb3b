#include "frontends/gateway/refusal.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "protocols/git/pkt_line.hpp"

namespace hubward::gateway {
namespace {

int status_for(const Error& error) {
  if (error.status >= 400) return error.status;
  switch (error.kind) {
    case ErrorKind::usage:
      return 400;
    case ErrorKind::refused:
      return 403;
    case ErrorKind::not_found:
      return 404;
    case ErrorKind::cancelled:
      return 503;
    case ErrorKind::timed_out:
      return 504;
    case ErrorKind::failed:
    case ErrorKind::uncertain:
      break;
  }
  return 502;
}

http::Response json_response(int status, const Json& body) {
  return {status, {{"Content-Type", "application/json; charset=utf-8"}}, to_text(body)};
}

}  // namespace

std::string refusal_text(const Error& error, const Redactor& redactor) {
  const std::string text = printable(abridged(redactor.redacted(error.text()), 8_KiB));
  return text.starts_with("hubward") ? text : "hubward: " + text;
}

http::Response refusal_for(classify::Service service, const Error& error,
                           const Redactor& redactor) {
  using enum classify::Service;
  const std::string text = refusal_text(error, redactor);
  const int status = status_for(error);
  // git discards the body of a failed POST, and gh prints a failed GraphQL reply as raw JSON.
  if (service == fetch && status != 401)
    return git_result("git-upload-pack", git::packet("ERR " + text));
  if (service == push && status != 401)
    return git_result("git-receive-pack", git::band_packets(git::Band::error, text));
  if (service == graphql && status == 403) {
    return json_response(200,
                         {{"errors", Json::array({{{"type", "FORBIDDEN"}, {"message", text}}})}});
  }
  http::Response response =
      service == fetch_refs || service == push_refs || service == file || service == page
          ? http::Response{status, {{"Content-Type", "text/plain; charset=utf-8"}}, text + '\n'}
          : json_response(status, {{"message", text}});
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="hubward")");
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

http::Response git_result(std::string_view service, std::string body) {
  return {.headers = {{"Content-Type", fmt::format("application/x-{}-result", service)},
                      {"Cache-Control", "no-cache"}},
          .body = std::move(body)};
}

}  // namespace hubward::gateway
