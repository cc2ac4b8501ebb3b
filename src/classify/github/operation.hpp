// A row of the table of GitHub's operations, and how it turns into actions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// Adds what depends on the parameters. The first action is the operation's own.
using Refinement = void (*)(policy::Actions& actions, const Parameters& parameters);

struct Operation {
  policy::Effect effect = policy::Effect::unknown_write;
  /// See `Action::summary`. `{target}` is the repository or account, `{names}` lists the
  /// parameters,
  /// `{name}` is the value of one, and
  /// `{a|b|text}` the first of some parameters that is given, or else the text.
  std::string_view summary;
  /// Entries such as `PUT|DELETE repo/issues/#/lock`, between commas. See `Route::match`.
  std::string_view routes;
  /// GraphQL's mutations, between spaces.
  std::string_view mutations;
  /// gh's commands, between commas.
  std::string_view commands;
  Refinement refine = nullptr;
};

/// The first row that lists a route counts for it.
std::span<const Operation> operations();

/// Gives the actions of one use of an operation. `text` is what it sends.
policy::Actions apply(const Operation& operation, const std::string& target,
                      const Parameters& parameters, std::string text);

/// Gives the actions of a write that no row lists. `name` is its route, mutation or command.
policy::Actions unlisted_write(std::string_view name, const std::string& target, std::string text);

/// Adds an effect on the repository and ref of the first action, with a doubt if it only may
/// happen.
void add_effect(policy::Actions& actions, policy::Effect effect, Truth happens = Truth::yes,
                std::string_view summary = {});

/// Whether nothing is at stake in the effect itself, so that no built-in rule needs to name it.
bool is_harmless(policy::Effect effect);

inline constexpr std::string_view undetermined_request = "the request is known only when it runs";

}  // namespace hubward::classify
