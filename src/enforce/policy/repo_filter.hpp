// Decides which repositories may be read or written at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::policy {

/// Returns whether a pattern such as `org/*` matches the repository. `*` stands for any characters
/// but `/`, and letter case does not matter.
bool matches_repository(std::string_view pattern, std::string_view repository);

inline bool is_literal_pattern(std::string_view pattern) {
  return pattern.find_first_of("*?[") == std::string_view::npos;
}

struct RepoFilter {
  using Patterns = std::vector<std::string>;

  /// A repository has to be on each of these lists: the user's, and the administrator's.
  std::vector<Patterns> allowed;
  Patterns denied;

  [[nodiscard]] bool is_limited() const { return !allowed.empty() || !denied.empty(); }

  /// `target` has the form of `Action::repository`. An account is allowed if any of its
  /// repositories could be. A local repository is always allowed.
  [[nodiscard]] bool allows(std::string_view target) const;
  /// Returns whether every repository of the account is allowed. "" stands for all accounts.
  [[nodiscard]] bool allows_all_of(std::string_view account) const;
};

}  // namespace hubward::policy
