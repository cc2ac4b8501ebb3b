// Finds out about repositories for one call. It asks GitHub only for what is not known, or is older
// than the settings allow. It may be used from several threads at once.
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
  /// `api` has no filter: nothing that it reads reaches the caller.
  RepoInfoFetcher(const enforce::Enforcer& enforcer, github::Api api, Duration lifetime)
      : enforcer_(enforcer), api_(std::move(api)), lifetime_(lifetime) {}

  Result<enforce::RepoInfo> find(std::string_view name);
  Result<enforce::RepoInfo> find(std::int64_t id);
  /// The same, as the enforcer takes it.
  [[nodiscard]] const enforce::Lookup& look_up() const { return look_up_; }

  /// Takes out of `names` the repositories that are public. One request serves for many.
  void drop_public(std::vector<std::string>& names);

  /// False if GitHub does not tell.
  bool may_push(const std::string& repository, const std::string& login);
  /// Whether the account is the user's own, or an organisation of theirs. Likewise.
  bool belongs_to(const std::string& account);

  [[nodiscard]] const github::Api& api() const { return api_; }

 private:
  [[nodiscard]] store::Time expiry() const;
  [[nodiscard]] std::optional<enforce::RepoInfo> recall_fresh(std::string_view name) const;
  Result<enforce::RepoInfo> ask(const github::Route& route, std::string_view name) const;

  const enforce::Enforcer& enforcer_;
  github::Api api_;
  Duration lifetime_;
  enforce::Lookup look_up_ = [this](std::string_view name) {
    Result<enforce::RepoInfo> found = find(name);
    return found ? std::optional(*std::move(found)) : std::nullopt;
  };
  std::mutex mutex_;
  /// Failures too, so that one call judges by one state of affairs.
  std::map<std::string, Result<enforce::RepoInfo>> found_;
};

}  // namespace hubward::api
