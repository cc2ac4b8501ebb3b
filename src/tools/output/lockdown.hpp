// Tells insiders from outsiders, for one call. Whatever cannot be told counts as an outsider's. It
// may be used from several threads at once.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

class Lockdown {
 public:
  /// `vouched` are patterns of public repositories that the user trusts without being able to push.
  Lockdown(RepoInfoFetcher& repo_fetcher, std::vector<std::string> vouched)
      : repo_fetcher_(repo_fetcher), vouched_(std::move(vouched)) {}

  /// Anybody may push to a repository of their own. So having written a place's content counts only
  /// where the place is private, the user may push too, or the user has vouched for it. An account
  /// is ours if the user belongs to it, or has vouched for a repository of its.
  bool is_ours(std::string_view place);

  /// `author` is a login, or the name of the repository that speaks.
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
