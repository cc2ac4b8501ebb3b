#pragma once

#include <set>
#include <string>
#include <string_view>

#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// Gives the repositories and accounts that a search's `repo:`, `org:`, `user:` and `owner:` name.
/// "" is among them if one of those cannot be read, or if `OR` or `NOT` lets it reach further.
std::set<std::string> search_scopes(std::string_view query);

/// Whether what a search finds in this scope counts as private, since its hits are never seen. A
/// single repository can be looked up instead.
bool may_find_private_data(std::string_view scope, std::string_view query);

inline policy::Action read_of(std::string place, bool is_private) {
  return {.effect = policy::Effect::read,
          .repository = std::move(place),
          .visibility = is_private ? policy::Visibility::restricted : policy::Visibility::unknown};
}

}  // namespace hubward::classify
