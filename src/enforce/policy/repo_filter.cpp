#include "enforce/policy/repo_filter.hpp"

#include <algorithm>

#include <fnmatch.h>

#include "base/text.hpp"

namespace hubward::policy {

bool matches_repository(std::string_view pattern, std::string_view repository) {
  return fnmatch(lowered(pattern).c_str(), lowered(repository).c_str(), FNM_PATHNAME) == 0;
}

bool RepoFilter::allows(std::string_view target) const {
  if (target.starts_with('/')) return true;
  const bool is_account = !contains(target, '/');
  const auto is_allowed_by = [&](std::string_view pattern) {
    return matches_repository(is_account ? take_until(pattern, '/') : pattern, target);
  };
  const auto is_denied_by = [&](std::string_view pattern) {
    return (!is_account || consume_suffix(pattern, "/*")) && matches_repository(pattern, target);
  };
  return std::ranges::none_of(denied, is_denied_by) &&
         std::ranges::all_of(allowed, [&](const Patterns& list) {
           return std::ranges::any_of(list, is_allowed_by);
         });
}

bool RepoFilter::allows_all_of(std::string_view account) const {
  const auto denies_some = [&](std::string_view pattern) {
    return account.empty() || matches_repository(take_until(pattern, '/'), account);
  };
  const auto allows_all = [&](std::string_view pattern) {
    return consume_suffix(pattern, "/*") &&
           (account.empty() ? pattern == "*" : matches_repository(pattern, account));
  };
  return std::ranges::none_of(denied, denies_some) &&
         std::ranges::all_of(
             allowed, [&](const Patterns& list) { return std::ranges::any_of(list, allows_all); });
}

}  // namespace hubward::policy
