// Whether the agent hosts and git are really wired up, by setup or by hand. It changes nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "credentials/choice.hpp"

namespace hubward::setup {

enum class Health : std::uint8_t { ok, warning, fault };

struct Finding {
  /// Such as "Codex hook" or "git helper".
  std::string subject;
  Health health = Health::ok;
  std::string what;
  /// "" if all is well.
  std::string fix;
};

/// For each host that is found: its server entry, and its hook, which is run as its file spells it,
/// with a force push and with scratch state. Then git's credential helpers.
std::vector<Finding> check_up(const config::Runtime& runtime, const Deadline& deadline);

}  // namespace hubward::setup
