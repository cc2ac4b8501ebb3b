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
  Lockdown(RepoInfoFetcher& repo_fetcher, std::vector<std::string> vouched)
      : repo_fetcher_(repo_fetcher), vouched_(std::move(vouched)) {}

  /// Anybody can push to a repository of their own, so push access counts only in a trusted source.
  /// A repository is trusted if it is private, pushable by the user, or in `trusted_repos`; an
  /// account, if the user belongs to it or `trusted_repos` has one of its repositories.
  bool is_ours(std::string_view place);

  /// `author` is a login, or the name of a repository that counts as the author.
  bool trusts(std::string_view author, std::string_view place);

  /// A repository also serves the commits of its forks, by their ids and under `refs/pull`.
  bool trusts_revision(std::string_view revision, const std::string& place);

 private:
  bool is_closed(std::string_view place);
  bool judge(const std::string& author, const std::string& place);
  bool trusts_pull(const Json& pull, const std::string& place);
  bool trusts_commit(std::string_view id, const enforce::RepoInfo& repository);

  RepoInfoFetcher& repo_fetcher_;
  std::vector<std::string> vouched_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, bool> judged_;
};

}  // namespace hubward::api
