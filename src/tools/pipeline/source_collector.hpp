// This class collects the sources of a result, which decide who may see it.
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

  /// Adds a repository, account or local path that the call has declared or requested.
  void add(const std::string& origin, policy::Visibility stated = {});
  /// Adds the sources that the items name, and the text read from each. Must follow every `add`.
  void add_result(Json& data, const ResultFilter& filter);

  /// Labels the caller with each private source. A failure reveals little, so after one only the
  /// sources that are known to be private count.
  Result<> label_caller(const enforce::Caller& caller, bool has_failed);

  // Call these accessors only after `label_caller`.
  [[nodiscard]] const std::vector<std::string>& private_sources() const { return private_sources_; }
  /// Returns the label for `_meta`. `is_trusted` says that insiders wrote all the public content.
  [[nodiscard]] Json ifc_label(bool is_trusted) const;

 private:
  const enforce::Enforcer& enforcer_;
  RepoInfoFetcher& repo_fetcher_;
  /// This map takes a source and its stated visibility, if any, to the text read from the source.
  std::map<std::pair<std::string, policy::Visibility>, std::string> texts_;
  std::vector<std::string> private_sources_;
  /// A source of unknown visibility counts as public, since its content is untrusted too.
  bool has_public_ = false;
  bool has_personal_ = false;
};

/// Returns a `work_in` action for each remote on `host` of the checkout around `directory`.
policy::Actions checkout_actions(const Path& directory, std::string_view host);

}  // namespace hubward::api
