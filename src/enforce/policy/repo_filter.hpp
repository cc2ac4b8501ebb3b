// Which repositories may be read or written at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::policy {

/// Whether a pattern such as `org/*` names the repository. `*` stands for any characters but `/`,
/// and letter case does not matter.
bool names_repository(std::string_view pattern, std::string_view repository);

inline bool is_plain_name(std::string_view pattern) {
  return pattern.find_first_of("*?[") == std::string_view::npos;
}

struct RepoFilter {
  using Patterns = std::vector<std::string>;

  /// A repository has to be on each of these lists: the user's, and the administrator's.
  std::vector<Patterns> allowed;
  Patterns denied;

  [[nodiscard]] bool is_limited() const { return !allowed.empty() || !denied.empty(); }

  /// Takes what an action's `repository` may be. An account is in reach if a repository of its may
  /// be. A local repository always is.
  [[nodiscard]] bool covers(std::string_view place) const;
};

}  // namespace hubward::policy
