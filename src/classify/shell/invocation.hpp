// Describes a program's words in the form that command rules match against.
#pragma once

#include "classify/shell/options.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// Builds the invocation without knowing the program's options.
policy::Invocation make_invocation(std::string_view program, Fields words);

/// Replaces the guessed flags and operands with parsed ones. `path` holds the subcommand's words.
void refine_invocation(policy::Invocation& invocation, std::initializer_list<std::string_view> path,
                       const Arguments& arguments);

}  // namespace hubward::guard
