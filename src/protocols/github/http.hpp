// One HTTP exchange. Redirects, retries and credentials are the client's business.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "base/descriptor.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"
#include "protocols/github/url.hpp"

namespace hubward::github {

/// Of a reply that is held in memory.
inline constexpr std::size_t max_reply_bytes = 16_MiB;

/// Takes the next piece of a body, and returns whether it wants more.
using BodySink = std::function<bool(std::string_view piece)>;

struct HttpRequest;
/// Sees each request to the API before it is sent, and again at every redirect. It may change the
/// query, and a failure stops the request. It is called from several threads at once.
using RequestFilter = std::function<Result<>(HttpRequest&)>;

struct HttpRequest {
  std::string method = "GET";
  Url url;
  /// Each `Name: value`.
  std::vector<std::string> headers;
  std::string body;
  bool may_use_cache = true;
  std::string_view media = "application/vnd.github+json";
  /// GraphQL reads are sent by POST.
  bool only_queries = false;
  /// A redirect that leaves the API is the reply, and is not followed.
  bool wants_location = false;
  /// Takes over a successful reply that outgrows a mebibyte, which then has no limit.
  BodySink overflow;
  RequestFilter filter;

  [[nodiscard]] bool writes() const { return method != "GET" && !only_queries; }
};

struct HttpReply {
  int status = 0;
  /// Names are in lower case.
  std::map<std::string, std::string, std::less<>> headers;
  std::string body;
  bool from_cache = false;
  /// The body has gone to the request's `overflow`.
  bool has_overflowed = false;

  /// "" if it is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second) : std::string_view();
  }
};

/// Called from several threads at once.
class Http {
 public:
  Http() = default;
  Http(const Http&) = delete;
  Http& operator=(const Http&) = delete;
  virtual ~Http() = default;

  /// Sends a write at most once; if it went out and no reply came, the fault is `uncertain`. The
  /// fault `failed` means trouble that may pass, and `refused` trouble that will not.
  virtual Result<HttpReply> send(const HttpRequest& request, const Deadline& deadline) = 0;
};

/// How to reach a host. The API client and git are both set up from this.
struct Network {
  /// How long the other side may stay silent.
  std::chrono::seconds patience{};
  std::string proxy;
  std::string no_proxy;
  std::string ca_file;
  std::string ca_folder;
  std::size_t most_idle_connections = 16;

  /// Reads HTTPS_PROXY, ALL_PROXY, NO_PROXY (or their lower-case forms), SSL_CERT_FILE and
  /// SSL_CERT_DIR.
  static Network from(const Environment& environment, std::chrono::seconds patience);

  /// Loopback is never proxied: it is the one place where a request may be unencrypted.
  [[nodiscard]] std::string proxy_for(const Url& url) const {
    return url.is_loopback() ? "" : proxy;
  }
};

/// HTTP through libcurl, which starts on first use. Connections are kept and reused.
std::unique_ptr<Http> curl_http(Network network);

}  // namespace hubward::github
