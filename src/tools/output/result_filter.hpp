// Takes out of a result the items that its caller may not see: those out of reach and, in lockdown,
// those of outsiders.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/api/items.hpp"
#include "tools/output/lockdown.hpp"

namespace hubward::api {

struct ResultFilter {
  const policy::RepoFilter& reach;
  RepoInfoFetcher& repo_fetcher;
  /// Null unless it is on.
  Lockdown* lockdown = nullptr;
  std::span<const Items> items;
  /// Where the items are that do not say.
  std::string_view repository;
  /// The number of hidden hits would tell of what is in them.
  bool is_search = false;
  bool may_count_hidden_hits = false;

  [[nodiscard]] bool is_in_reach(const Item& item) const;

  /// Finds out about all the items side by side. Fails if the result is one thing, and withheld.
  Result<> prepare(Json& whole) const;

  /// It is applied to each page, so that the pager counts what GitHub counts. Gives notes.
  std::vector<std::string> operator()(Json& page) const;
};

/// The refusal of a read whose whole result is an outsider's.
Failure withheld_whole();

}  // namespace hubward::api
