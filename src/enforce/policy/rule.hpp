// A rule only borrows its texts and lists, so that the built-in ones are constant tables.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "enforce/policy/action.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::policy {

enum class Tier : std::uint8_t { baseline, strict };

/// What the bypass variable does when the command itself sets it.
enum class Bypass : std::uint8_t {
  full,   ///< As much as in the host's environment.
  local,  ///< It lifts rules on local work, and turns other denials into questions.
  none,   ///< Nothing, and nothing in the host's environment either.
};

inline constexpr std::string_view bypass_variable = "RETHUNK_ALLOW_SHELL";
inline constexpr std::string_view bypass_rule = "bypass-allow";

using Texts = std::span<const std::string_view>;

// In a segment and in a match, what is left empty holds for everything.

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
  /// Patterns such as `org/*`, any one of which has to fit.
  Texts repositories;
  /// Patterns such as `release/*`, any one of which has to fit.
  Texts branches;
  /// Any one of them has to fit.
  std::span<const CommandPattern> segments;
  std::string_view tool_name;
  std::span<const Variable> env;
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
  /// Commands to run instead, best first. A refusal offers one only if the guard would let it pass.
  Texts instead;
  /// Such rules compete among themselves, so no other rule, no bypass and no grant lifts one.
  bool is_managed = false;
};

constexpr bool refuses(Decision decision) { return decision >= Decision::ask; }

/// Made from packs/*.yaml when hubward is built.
std::span<const Rule> built_in_rules();

}  // namespace hubward::policy
