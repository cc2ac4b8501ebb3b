// An operation is a row of the table of GitHub's writes, and turns into actions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "classify/github/parameters.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::classify {

/// A refinement adds what depends on the parameters. The first action is the operation's own.
using Refinement = void (*)(policy::Actions& actions, const Parameters& parameters);

struct Operation {
  policy::Effect effect = policy::Effect::unknown_write;
  /// This is a template for `Action::summary`. `{target}` is the repository or account, `{names}`
  /// lists the parameters, `{name}` is the value of one, and `{a|b|text}` is the first of some
  /// parameters that is given, or else the text.
  std::string_view summary;
  /// Routes such as `PUT|DELETE repo/issues/#/lock` are separated by commas. See `Route::match`.
  std::string_view routes;
  /// GraphQL mutations are separated by spaces.
  std::string_view mutations;
  /// Commands of gh are separated by commas.
  std::string_view commands;
  Refinement refine = nullptr;
};

/// If several rows list a route, the first one applies.
std::span<const Operation> operations();

/// Returns the actions of one use of an operation. `text` is what it sends.
policy::Actions apply(const Operation& operation, const std::string& target,
                      const Parameters& parameters, std::string text);

/// Returns the actions of a write that no row lists. `name` is its route, mutation or command.
policy::Actions unlisted_write(std::string_view name, const std::string& target, std::string text);

/// Adds an effect on the first action's repository and ref. `Truth::maybe` marks it as uncertain.
void add_effect(policy::Actions& actions, policy::Effect effect, Truth happens = Truth::yes,
                std::string_view summary = {});

/// Returns whether the effect is so low in risk that no built-in rule needs to name it.
bool is_harmless(policy::Effect effect);

inline constexpr std::string_view undetermined_request = "the request is known only when it runs";

}  // namespace hubward::classify
