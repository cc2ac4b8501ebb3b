// What a request would do, in terms that every door shares.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hubward::policy {

enum class Effect : std::uint8_t {
  read,
  create_issue,
};

struct Action {
  Effect effect = Effect::read;
  /// `owner/name`, or the absolute path of a local repository.
  std::string repository;
  std::string ref;
  std::vector<std::string> paths;

  bool operator==(const Action&) const = default;
};

using Actions = std::vector<Action>;

inline bool writes(const Action& action) { return action.effect != Effect::read; }

}  // namespace hubward::policy
