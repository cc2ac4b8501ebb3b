// The rules in force for one user: the built-in packs, the administrator's and their own, as the
// settings say. What the administrator asks for is marked `is_managed`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "enforce/policy/pack.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::enforce {

/// The id of the rule that enforces `repos.allow` and `repos.deny`.
inline constexpr std::string_view trespass_rule = "out-of-reach";

struct RuleSet {
  std::vector<policy::Rule> rules;
  policy::Bypass bypass = policy::Bypass::local;
  /// The variables that the rules and the bypass ask about.
  std::vector<std::string_view> variables;
  /// What is wrong in the rule files, and each name in the settings that nothing has.
  std::vector<Error> problems;
  /// One sentence for each attempt to lower the floor.
  std::vector<std::string> warnings;
  /// How many rules the files hold, in force or not.
  std::size_t rules_read = 0;
  policy::Arena arena;
};

/// `administrators` counts only if the settings have a floor. After any fault in that or in them,
/// a rule denies everything.
RuleSet assemble_rules(const config::Settings& settings, policy::Packs own,
                       policy::Packs administrators = {});

/// With the rule files of the administrator and of the user. `settings` must have been loaded from
/// the same `folders`, which may be incomplete.
RuleSet load_rules(const config::Settings& settings, const config::Folders& folders);

}  // namespace hubward::enforce
