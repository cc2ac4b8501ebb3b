// `Http` performs one request. `Client` adds redirects, retries and credentials.
#pragma once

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

/// This limit applies only to a reply that is held in memory.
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
  /// Each header has the form `Name: value`.
  std::vector<std::string> headers;
  std::string body;
  bool may_use_cache = true;
  std::string_view media_type = "application/vnd.github+json";
  /// A GraphQL query is a read, although it is sent by POST.
  bool is_graphql_query = false;
  /// If this is set, a redirect that leaves the API is returned instead of followed.
  bool wants_location = false;
  /// A successful reply of more than 1 MiB is streamed to this sink, and then has no size limit.
  BodySink overflow;
  RequestFilter filter;

  [[nodiscard]] bool writes() const { return method != "GET" && !is_graphql_query; }
};

struct HttpReply {
  int status = 0;
  /// Names are in lower case.
  std::map<std::string, std::string, std::less<>> headers;
  std::string body;
  bool from_cache = false;
  /// If this is set, the body went to the request's `overflow`.
  bool has_overflowed = false;

  /// Returns "" if the header is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? std::string_view(found->second) : std::string_view();
  }
};

/// Implementations are called from several threads at once.
class Http {
 public:
  Http() = default;
  Http(const Http&) = delete;
  Http& operator=(const Http&) = delete;
  virtual ~Http() = default;

  /// Sends a write at most once; if it went out and no reply came, the error is `uncertain`. A
  /// `failed` error may be transient, and a `refused` one is permanent.
  virtual Result<HttpReply> send(const HttpRequest& request, const Deadline& deadline) = 0;
};

/// Both the API client and git take their network settings from this struct.
struct Network {
  std::chrono::seconds stall_timeout{};
  std::string proxy;
  std::string no_proxy;
  std::string ca_file;
  std::string ca_folder;
  std::size_t max_idle_connections = 16;

  /// Reads HTTPS_PROXY, ALL_PROXY, NO_PROXY (or their lower-case forms), SSL_CERT_FILE and
  /// SSL_CERT_DIR.
  static Network from(const Environment& environment, std::chrono::seconds stall_timeout);

  /// Loopback is never proxied, since only there may a request be unencrypted.
  [[nodiscard]] std::string proxy_for(const Url& url) const {
    return url.is_loopback() ? "" : proxy;
  }
};

/// Returns an `Http` that initialises libcurl on first use, and reuses connections.
std::unique_ptr<Http> curl_http(Network network);

}  // namespace hubward::github
