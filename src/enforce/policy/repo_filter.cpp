#include "enforce/policy/repo_filter.hpp"

#include <algorithm>

#include <fnmatch.h>

#include "base/text.hpp"

namespace hubward::policy {

bool names_repository(std::string_view pattern, std::string_view repository) {
  return fnmatch(lowered(pattern).c_str(), lowered(repository).c_str(), FNM_PATHNAME) == 0;
}

bool RepoFilter::covers(std::string_view place) const {
  if (place.starts_with('/')) return true;
  const bool is_account = !contains(place, '/');
  const auto allows = [&](std::string_view pattern) {
    return names_repository(is_account ? take_until(pattern, '/') : pattern, place);
  };
  const auto denies = [&](std::string_view pattern) {
    return (!is_account || consume_suffix(pattern, "/*")) && names_repository(pattern, place);
  };
  return std::ranges::none_of(denied, denies) &&
         std::ranges::all_of(
             allowed, [&](const Patterns& list) { return std::ranges::any_of(list, allows); });
}

}  // namespace hubward::policy
