// This filter removes the items that a caller may not see from a result: items from blocked
// repositories and, in lockdown, items by outsiders.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/api/items.hpp"
#include "tools/output/lockdown.hpp"

namespace hubward::api {

struct ResultFilter {
  const policy::RepoFilter& repo_filter;
  RepoInfoFetcher& repo_fetcher;
  /// `lockdown` is null unless lockdown is on.
  Lockdown* lockdown = nullptr;
  std::span<const ItemSpec> items;
  /// An item that names no repository belongs to this one.
  std::string_view repository;
  /// A search does not report how many matches it hid, since that would reveal their content.
  bool is_search = false;
  bool may_overcount = false;

  [[nodiscard]] bool is_allowed(const Item& item) const;

  /// Looks up all the authors in parallel. Fails if the result is one item, and that is withheld.
  Result<> prepare(Json& whole) const;

  /// Filters one page and returns notes. Filtering follows paging, so offsets match GitHub's.
  std::vector<std::string> operator()(Json& page) const;
};

/// Returns the error for a read whose whole result is an outsider's.
Failure lockdown_refusal();

}  // namespace hubward::api
