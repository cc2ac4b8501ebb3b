// A rule only borrows its texts and lists, so that the built-in ones are constant tables.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "enforce/policy/action.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::policy {

enum class Tier : std::uint8_t { everyday, baseline, strict };

/// The value says what becomes of a rule in the tier `everyday`.
enum class InEveryday : std::uint8_t { same, off, ask, ask_unless_routine };

/// The mode sets what the bypass variable does when the command itself sets it.
enum class Bypass : std::uint8_t {
  full,   ///< The variable does as much as in the agent's environment.
  local,  ///< The variable lifts rules on local work, and turns other denials into asks.
  none,   ///< The variable does nothing, even in the agent's environment.
};

inline constexpr std::string_view bypass_variable = "RETHUNK_ALLOW_SHELL";
inline constexpr std::string_view bypass_rule = "bypass-allow";

using Texts = std::span<const std::string_view>;

// In a `CommandPattern` and a `Match`, an empty member matches everything.

/// Describes a program that a shell command starts.
struct CommandPattern {
  std::string_view program;
  Texts subcommand;
  Texts flags_any;
  Texts flags_all;
  bool refspec_delete = false;
  bool gh_api_delete = false;
};

struct Variable {
  std::string_view name;
  std::string_view value;
};

struct Match {
  Set<Effect> effects;
  Set<Means> means;
  /// One of these patterns, such as `org/*`, has to match.
  Texts repositories;
  /// One of these patterns, such as `release/*`, has to match.
  Texts branches;
  /// One of these patterns has to match.
  std::span<const CommandPattern> segments;
  std::string_view tool_name;
  std::span<const Variable> env;
  /// The tier sets this, and no rule file.
  bool skips_routine = false;
};

struct Rule {
  std::string_view id;
  std::string_view pack;
  Set<Trigger> triggers;
  Match match;
  Decision decision = Decision::deny;
  std::int64_t priority = 50;
  Tier tier = Tier::baseline;
  bool enabled = true;
  std::string_view user_message;
  std::string_view agent_message;
  std::string_view additional_context;
  /// These commands are alternatives, best first. A refusal suggests only one that is allowed.
  Texts instead;
  InEveryday in_everyday = InEveryday::same;
  /// The rule applies only while the rule with this id denies.
  std::string_view needs;
  /// Managed rules compete only with each other, so no other rule, bypass or grant overrides one.
  bool is_managed = false;
};

constexpr bool refuses(Decision decision) { return decision >= Decision::ask; }

/// Returns the rules that the build compiles from packs/*.yaml.
std::span<const Rule> built_in_rules();

}  // namespace hubward::policy
