// Keeps a search of GitHub to the repositories that are in reach, as far as its syntax can say so.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::api {

struct Search {
  explicit Search(std::string_view terms);

  /// The repositories and accounts that it asks for, in lower case.
  std::vector<std::string> scopes;
  /// It has nothing, such as OR or an open quote, by which a qualifier could fail to bind a hit.
  bool is_plain = true;
};

struct SearchRestriction {
  /// To append to the terms.
  std::string qualifiers;
  /// With them, GitHub looks at nothing that is out of reach.
  bool is_tight = false;
};

/// The search's own scopes have to be in reach.
SearchRestriction confine(const Search& search, bool is_advanced, const policy::RepoFilter& reach,
                          RepoInfoFetcher& repo_fetcher);

}  // namespace hubward::api
