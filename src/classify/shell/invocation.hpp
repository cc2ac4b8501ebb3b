// Describes a program's words for the rules that people write about them.
#pragma once

#include "classify/shell/options.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// For a program whose options are not known.
policy::Invocation describe(std::string_view program, Fields words);

/// Puts in what a table has told. `path` holds the subcommand's words.
void refine(policy::Invocation& invocation, std::initializer_list<std::string_view> path,
            const Arguments& arguments);

}  // namespace hubward::guard
