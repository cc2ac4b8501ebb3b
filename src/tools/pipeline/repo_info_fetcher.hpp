// This class fetches repository metadata for one call. It asks GitHub only for what is not cached,
// or is older than the settings allow. It is thread-safe.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "enforce/enforcer.hpp"
#include "protocols/github/api.hpp"

namespace hubward::api {

class RepoInfoFetcher {
 public:
  /// `api` needs no request checker, since the caller never sees what the fetcher reads.
  RepoInfoFetcher(const enforce::Enforcer& enforcer, github::Api api, Duration ttl)
      : enforcer_(enforcer), api_(std::move(api)), ttl_(ttl) {}

  Result<enforce::RepoInfo> find(std::string_view name);
  Result<enforce::RepoInfo> find(std::int64_t id);
  /// Returns `find` as the callback that the enforcer takes.
  [[nodiscard]] const enforce::Lookup& look_up() const { return look_up_; }

  /// Removes the public repositories from `names`, and batches the requests for them.
  void drop_public(std::vector<std::string>& names);

  /// Returns false if GitHub does not say.
  bool may_push(const std::string& repository, const std::string& login);
  /// Returns whether the token is an App's that is installed there. GitHub gives it no permissions.
  bool is_in_installation(const std::string& repository);
  /// Returns whether the account is the user or an organisation of theirs; false if unknown.
  bool user_belongs_to(const std::string& account);

  [[nodiscard]] const github::Api& api() const { return api_; }

 private:
  [[nodiscard]] store::Time expiry() const;
  [[nodiscard]] std::optional<enforce::RepoInfo> get_cached(std::string_view name) const;
  Result<enforce::RepoInfo> fetch(const github::Route& route, std::string_view name) const;

  const enforce::Enforcer& enforcer_;
  github::Api api_;
  Duration ttl_;
  enforce::Lookup look_up_ = [this](std::string_view name) {
    Result<enforce::RepoInfo> found = find(name);
    return found ? std::optional(*std::move(found)) : std::nullopt;
  };
  std::mutex mutex_;
  /// Failures are cached too, so that all of one call's checks see the same facts.
  std::map<std::string, Result<enforce::RepoInfo>> found_;
};

}  // namespace hubward::api
