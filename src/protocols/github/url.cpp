#include "protocols/github/url.hpp"

#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>
#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::github {
namespace {

std::string part_of(CURLU* url, CURLUPart part) {
  char* value = nullptr;
  if (curl_url_get(url, part, &value, CURLU_NO_DEFAULT_PORT) != CURLUE_OK) return {};
  const std::unique_ptr<char, decltype(&curl_free)> owner(value, curl_free);
  return value;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text, const Url* base) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parser(curl_url(), curl_url_cleanup);
  const auto read = [&parser](const std::string& url) {
    return !contains(url, '\0') &&
           curl_url_set(parser.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
  };
  if ((base != nullptr && !read(base->text())) || !read(std::string(text))) return std::nullopt;

  const auto part = [&parser](CURLUPart which) { return part_of(parser.get(), which); };
  Url url{.scheme = part(CURLUPART_SCHEME),
          .host = lowered(part(CURLUPART_HOST)),
          .port = part(CURLUPART_PORT),
          .path = part(CURLUPART_PATH),
          .query = part(CURLUPART_QUERY),
          .has_credentials = !part(CURLUPART_USER).empty() || !part(CURLUPART_PASSWORD).empty()};
  if (url.scheme != "http" && url.scheme != "https") return std::nullopt;
  return url;
}

std::string Url::origin() const {
  return fmt::format("{}://{}{}{}", scheme, host, port.empty() ? "" : ":", port);
}

std::string Url::text() const {
  return fmt::format("{}{}{}{}", origin(), path, query.empty() ? "" : "?", query);
}

bool Url::is_loopback() const {
  // Digits and dots that form no address, like 127.0.0.1.5, would be looked up as a name.
  in_addr address{};
  const bool numeric = inet_pton(AF_INET, host.c_str(), &address) == 1;
  return host == "localhost" || host == "[::1]" || (numeric && host.starts_with("127."));
}

}  // namespace hubward::github
