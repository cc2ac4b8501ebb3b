// This class checks one call's requests against the repo filter, and records their targets.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>

#include "classify/github/route.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

class RequestChecker {
 public:
  RequestChecker(const policy::RepoFilter& repo_filter, RepoInfoFetcher& repo_fetcher)
      : repo_filter_(repo_filter), repo_fetcher_(repo_fetcher) {}

  /// Checks an outgoing request, so no tool, rename or transfer leads to an unchecked repository.
  /// The table of operations must find no effect in a write that the tool did not declare.
  Result<> check(github::HttpRequest& request);
  /// Fails if the repository or account is blocked, or if that cannot be determined.
  Result<> check_allowed(std::string_view target);
  /// Must be called before the handler runs. A write to any other repository is refused.
  void allow_writes(const policy::Actions& authorized);

  // Call these accessors only after all requests have finished.
  [[nodiscard]] const std::set<std::string>& visited() const { return visited_; }
  [[nodiscard]] bool has_searched() const { return has_searched_; }
  /// Returns whether GitHub's `total_count` may include matches in blocked repositories.
  [[nodiscard]] bool may_overcount() const { return may_overcount_; }
  [[nodiscard]] bool has_blocked() const { return has_blocked_; }

 private:
  Failure block(std::string cause);
  /// Returns "" for a route that names no repository or organisation.
  Result<std::string> target_of(const classify::Route& route, bool writes);
  Result<> visit(const std::string& target, bool writes);
  Result<> check_write(const std::string& target);
  [[nodiscard]] Result<> check_declared(const policy::Action& action) const;
  Result<> check_search(std::string& query);
  Result<> check_denied_names();

  const policy::RepoFilter& repo_filter_;
  RepoInfoFetcher& repo_fetcher_;
  policy::Actions authorized_;
  std::mutex mutex_;
  std::set<std::string> visited_;
  std::atomic<bool> has_searched_ = false;
  std::atomic<bool> may_overcount_ = false;
  std::atomic<bool> has_blocked_ = false;
};

}  // namespace hubward::api
