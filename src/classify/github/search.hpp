#pragma once

#include <set>
#include <string>
#include <string_view>

#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// Returns the repositories and accounts that a search's `repo:`, `org:`, `user:` and `owner:`
/// name. Includes "" if one of those is invalid, or if `OR` or `NOT` widens the search.
std::set<std::string> search_scopes(std::string_view query);

/// Returns whether the results of a search in this scope count as private, since hubward never sees
/// them. A single repository can be looked up instead.
bool may_find_private_data(std::string_view scope, std::string_view query);

inline policy::Action read_of(std::string target, bool is_private) {
  return {.effect = policy::Effect::read,
          .repository = std::move(target),
          .visibility = is_private ? policy::Visibility::private_ : policy::Visibility::unknown};
}

}  // namespace hubward::classify
