#include "frontends/console/browser_security.hpp"

namespace hubward::console {

std::optional<std::string_view> cross_origin_error(const http::Request& request,
                                                   std::string_view origin) {
  // This stops DNS rebinding: a name pointed at 127.0.0.1 would be an attacker's origin.
  if ("http://" + std::string(request.header("host")) != origin) {
    return "the console answers only at the address in its link";
  }
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  // A link may be followed from anywhere: the page itself holds nothing.
  if (only_reads && request.path == "/" && request.header("sec-fetch-dest") == "document") {
    return std::nullopt;
  }
  const std::string_view site = request.header("sec-fetch-site");
  const std::string_view sender = request.header("origin");
  const bool is_own = (site.empty() || site == "same-origin" || site == "none") &&
                      (sender == origin || (sender.empty() && only_reads));
  if (is_own) return std::nullopt;
  return "the console answers only its own page";
}

http::Response with_security_headers(http::Response response) {
  response.headers.insert(
      response.headers.end(),
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"},
       {"Cross-Origin-Opener-Policy", "same-origin"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "no-referrer"},
       {"X-Frame-Options", "DENY"}});
  return response;
}

}  // namespace hubward::console
