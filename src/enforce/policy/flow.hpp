// Decides whether a write would show data to people who could not see it before.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "enforce/policy/action.hpp"

namespace hubward::policy {

/// An audience is the set of people who can see a repository, or what belongs to an account.
struct Audience {
  /// The name is the one that users know, or "" if it is unknown.
  std::string name;
  /// The key is the name with its host, in lower case.
  std::string key;
  /// The owner is the account that controls access, in the form of `key`.
  std::string owner;
  Visibility visibility = Visibility::unknown;

  /// An unknown visibility counts as private, which is the safe side for the source of a read.
  [[nodiscard]] bool is_private() const {
    return visibility != Visibility::public_ && visibility != Visibility::personal;
  }
};

enum class Grouping : std::uint8_t { by_owner, by_repository };

inline bool is_wider(const Audience& write, const Audience& source, Grouping grouping) {
  if (!source.is_private()) return false;
  const bool is_same = !write.key.empty() && write.key == source.key;
  if (is_same && write.visibility == source.visibility) return false;
  const Visibility read = std::max(source.visibility, Visibility::private_);
  if (write.visibility == Visibility::unknown || write.visibility > read) return true;
  const bool has_same_owner = !write.owner.empty() && write.owner == source.owner;
  return !is_same && (grouping == Grouping::by_repository || !has_same_owner);
}

}  // namespace hubward::policy
