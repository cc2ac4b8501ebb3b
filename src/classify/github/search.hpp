#pragma once

#include <set>
#include <string>
#include <string_view>

namespace hubward::classify {

/// Gives the repositories and accounts that a search's `repo:`, `org:`, `user:` and `owner:` name.
/// "" is among them if one of those cannot be read, or if `OR` or `NOT` lets it reach further.
std::set<std::string> search_scopes(std::string_view query);

}  // namespace hubward::classify
