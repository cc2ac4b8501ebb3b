// `restrict_search` limits a search to the allowed repositories, as far as GitHub's syntax can.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

struct SearchQuery {
  explicit SearchQuery(std::string_view terms);

  /// `scopes` lists the repositories and accounts that the query names, in lower case.
  std::vector<std::string> scopes;
  /// A plain query has nothing, such as OR or an open quote, that lets a match escape a qualifier.
  bool is_plain = true;
};

struct SearchRestriction {
  /// These qualifiers are to be appended to the query.
  std::string qualifiers;
  /// If set, the qualifiers keep GitHub out of every blocked repository.
  bool is_complete = false;
};

/// The query's own scopes must already have passed the repo filter.
SearchRestriction restrict_search(const SearchQuery& search, bool is_advanced,
                                  const policy::RepoFilter& repo_filter,
                                  RepoInfoFetcher& repo_fetcher);

}  // namespace hubward::api
