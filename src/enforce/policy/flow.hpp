// Whether a write would show data to people who could not see it before.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "enforce/policy/action.hpp"

namespace hubward::policy {

/// The people who can see a repository, or what belongs to an account.
struct Audience {
  /// As people know it; "" if it is not known.
  std::string name;
  /// The same with its host, in lower case.
  std::string key;
  /// The account that decides who is let in, in the form of `key`.
  std::string owner;
  Visibility visibility = Visibility::unknown;

  /// As the source of a read, where what is not known counts as private.
  [[nodiscard]] bool is_private() const {
    return visibility != Visibility::everyone && visibility != Visibility::personal;
  }
};

enum class Grouping : std::uint8_t { by_owner, by_repository };

inline bool is_wider(const Audience& write, const Audience& source, Grouping grouping) {
  if (!source.is_private()) return false;
  const bool is_same = !write.key.empty() && write.key == source.key;
  if (is_same && write.visibility == source.visibility) return false;
  const Visibility read = std::max(source.visibility, Visibility::restricted);
  if (write.visibility == Visibility::unknown || write.visibility > read) return true;
  const bool has_same_owner = !write.owner.empty() && write.owner == source.owner;
  return !is_same && (grouping == Grouping::by_repository || !has_same_owner);
}

}  // namespace hubward::policy
