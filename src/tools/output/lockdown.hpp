// Lockdown separates insiders' content from outsiders', for one call. Content of unknown origin
// counts as an outsider's. The class is thread-safe.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

class Lockdown {
 public:
  /// `trusted_repos` has patterns of public repositories that the user trusts without push access.
  Lockdown(RepoInfoFetcher& repo_fetcher, std::vector<std::string> trusted_repos)
      : repo_fetcher_(repo_fetcher), trusted_repos_(std::move(trusted_repos)) {}

  /// Anybody can push to a repository of their own, so push access counts only in a trusted source.
  /// A repository is trusted if it is private, pushable by the user, or in `trusted_repos`; an
  /// account, if the user belongs to it or `trusted_repos` has one of its repositories.
  bool trusts_source(std::string_view source);

  /// `author` is a login, or the name of a repository that counts as the author.
  bool trusts_author(std::string_view author, std::string_view source);

  /// A repository also serves the commits of its forks, by their ids and under `refs/pull`.
  bool trusts_revision(std::string_view revision, const std::string& source);

 private:
  bool is_private(std::string_view source);
  bool check_author(const std::string& author, const std::string& source);
  bool trusts_pull(const Json& pull, const std::string& source);
  bool trusts_commit(std::string_view id, const enforce::RepoInfo& repository);

  RepoInfoFetcher& repo_fetcher_;
  std::vector<std::string> trusted_repos_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, bool> cache_;
};

}  // namespace hubward::api
