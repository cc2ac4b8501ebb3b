// Sends requests to GitHub, and handles redirects, rate limits and transient errors.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "base/deadline.hpp"
#include "base/result.hpp"
#include "protocols/github/credential.hpp"
#include "protocols/github/etag_cache.hpp"
#include "protocols/github/host.hpp"
#include "protocols/github/http.hpp"

namespace hubward::github {

/// A client connects one user to one host, and is shared by all of that user's calls.
class Client {
 public:
  /// Clients may share a cache, and so its budget. Each sees only the entries under its `owner`.
  Client(Http& http, Host host, CredentialSource& credentials,
         std::shared_ptr<EtagCache> cache = std::make_shared<EtagCache>(8_MiB),
         std::string owner = {})
      : http_(http),
        host_(std::move(host)),
        credentials_(credentials),
        cache_(std::move(cache)),
        owner_(std::move(owner)) {}

  /// Returns a successful reply. A read is retried after a transient error. A write is retried only
  /// if GitHub reported that it did nothing: a rate limit, a redirect or a stale token.
  Result<HttpReply> send(const HttpRequest& request, const Deadline& deadline,
                         const Notify& progress);

  [[nodiscard]] const Host& host() const { return host_; }
  /// Returns the login of the credential's user, or "" if there is none or GitHub withholds it.
  std::string viewer(const Deadline& deadline);

 private:
  enum class Quota : std::uint8_t { all, core, search, code_search, graphql };

  Result<HttpReply> follow_redirects(HttpRequest request, const Secret& token,
                                     const Deadline& deadline);
  Result<HttpReply> send_once(HttpRequest request, const Secret& token, const Deadline& deadline);
  [[nodiscard]] Quota quota_for(const Url& url) const;
  Result<> await_quota(Quota quota, const Credential& credential, const Deadline& deadline,
                       const Notify& progress);
  void pause(Quota quota, Duration wait);
  void reset_pauses_if_new(const Credential& credential);

  Http& http_;
  Host host_;
  CredentialSource& credentials_;
  std::shared_ptr<EtagCache> cache_;
  std::string owner_;
  std::mutex mutex_;
  /// Ignoring a rate limit risks a ban, so one call that hits it pauses all the others.
  std::map<Quota, SteadyClock::time_point> paused_until_;
  std::atomic<int> consecutive_limits_ = 0;
  std::mutex viewer_mutex_;
  std::optional<std::string> viewer_;
  /// `paused_until_` and `viewer_` are valid for these tokens only.
  Secret paused_token_;
  Secret viewer_token_;
};

}  // namespace hubward::github
