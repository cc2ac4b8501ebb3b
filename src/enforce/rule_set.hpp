// Assembles one user's effective rules from the built-in packs, the administrator's, the user's own
// and the settings. Rules that the administrator requires are marked `is_managed`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "enforce/policy/pack.hpp"
#include "enforce/policy/policy.hpp"

namespace hubward::enforce {

/// The rule with this id enforces `repos.allow` and `repos.deny`.
inline constexpr std::string_view blocked_repo_rule = "out-of-reach";

struct RuleSet {
  struct Variant {
    std::string pattern;
    std::vector<policy::Rule> rules;
  };

  /// Returns the rules for an action on one of `repositories`, in which "" may be any.
  [[nodiscard]] policy::RuleLists lists_for(std::span<const std::string_view> repositories) const;

  std::vector<policy::Rule> rules;
  /// The last section whose pattern matches a repository takes the place of `rules`.
  std::vector<Variant> sections;
  /// A project's rules apply in addition.
  std::vector<Variant> projects;
  policy::Bypass bypass = policy::Bypass::local;
  /// The rules and the bypass test these environment variables.
  std::vector<std::string_view> variables;
  /// Problems are errors in the rule files, and unknown rule or pack names in the settings.
  std::vector<Error> problems;
  /// There is one warning for each attempt to loosen the managed settings.
  std::vector<std::string> warnings;
  /// The count includes the rules in the files that are not in force.
  std::size_t rules_read = 0;
  policy::Arena arena;
};

/// `managed_packs` is used only if there are managed settings. If either has an error, a rule
/// denies everything.
RuleSet assemble_rules(const config::Settings& settings, const policy::Packs& user_packs,
                       const policy::Packs& managed_packs = {});

/// Reads the administrator's and the user's rule files. `settings` must have been loaded from the
/// same `folders`, which may be incomplete.
RuleSet load_rules(const config::Settings& settings, const config::Folders& folders);

}  // namespace hubward::enforce
