// Goes with one call to GitHub: keeps each request in reach, and notes where it has been.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "classify/github/route.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

class RequestChecker {
 public:
  RequestChecker(const policy::RepoFilter& reach, RepoInfoFetcher& repo_fetcher)
      : reach_(reach), repo_fetcher_(repo_fetcher) {}

  /// The filter of the call's requests. No tool, rename or transfer can take a call to a repository
  /// unseen, and the table of operations must find no more in a write than the tool declared.
  Result<> check(github::HttpRequest& request);
  /// Fails unless the place is in reach, and that can be told.
  Result<> check_reach(std::string_view place);
  /// Call it before the run. A write to any other repository is stopped.
  void allow_writes(const policy::Actions& admitted);

  // Call these once the requests are over.
  [[nodiscard]] const std::set<std::string>& visited() const { return visited_; }
  [[nodiscard]] bool has_searched() const { return has_searched_; }
  /// Whether GitHub's count of the hits may take in some that are out of reach.
  [[nodiscard]] bool may_have_counted_too_much() const { return may_have_counted_too_much_; }
  [[nodiscard]] bool has_stopped_a_trespass() const { return has_stopped_a_trespass_; }

 private:
  Failure trespass(std::string cause);
  /// Gives "" for a route of no repository or organisation.
  Result<std::string> place_of(const classify::Route& route, bool writes);
  Result<> visit(const std::string& place, bool writes);
  Result<> check_write(const std::string& place);
  [[nodiscard]] Result<> check_declared(const policy::Action& action) const;
  Result<> check_search(std::string& query);
  Result<> check_denied_names();

  const policy::RepoFilter& reach_;
  RepoInfoFetcher& repo_fetcher_;
  policy::Actions admitted_;
  std::mutex mutex_;
  std::set<std::string> visited_;
  std::atomic<bool> has_searched_ = false;
  std::atomic<bool> may_have_counted_too_much_ = false;
  std::atomic<bool> has_stopped_a_trespass_ = false;
};

}  // namespace hubward::api
