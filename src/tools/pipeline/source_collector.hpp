// Where a result is from, and so who may see it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/output/result_filter.hpp"

namespace hubward::api {

class SourceCollector {
 public:
  SourceCollector(const enforce::Enforcer& enforcer, RepoInfoFetcher& repo_fetcher)
      : enforcer_(enforcer), repo_fetcher_(repo_fetcher) {}

  /// A place that the call has said it reads, or has been to.
  void add(const std::string& place, policy::Visibility stated = {});
  /// Call it last. It adds the places that the items name, and notes what was read of each.
  void add_result(Json& data, const ResultFilter& filter);

  /// Labels the caller with each private source. After a failure, which tells little, only with
  /// those that are known to be private.
  Result<> label(const enforce::Caller& caller, bool has_failed);

  // Call these after `label`.
  [[nodiscard]] const std::vector<std::string>& private_sources() const { return private_sources_; }
  /// For `_meta`. `is_vetted` says that all that is public in it is by insiders.
  [[nodiscard]] Json as_label(bool is_vetted) const;

 private:
  const enforce::Enforcer& enforcer_;
  RepoInfoFetcher& repo_fetcher_;
  /// From a place, and its visibility if that is stated, to what was read of it.
  std::map<std::pair<std::string, policy::Visibility>, std::string> texts_;
  std::vector<std::string> private_sources_;
  /// Or what may be, since nobody vouches for that either.
  bool has_public_ = false;
  bool has_personal_ = false;
};

/// That the caller works in the checkout around `directory`, for each of its remotes on `host`.
policy::Actions work_in(const Path& directory, std::string_view host);

}  // namespace hubward::api
