// What the common filters leave of a text, where their words say so plainly. Each function gives an
// empty selector otherwise, and the whole input then counts as printed.
#pragma once

#include <string_view>

#include "classify/shell/file_contents.hpp"
#include "classify/shell/options.hpp"

namespace hubward::guard::programs {

/// `program` is grep or one of its kin, and `arguments` have been read with `grep_options`.
Selector grep_selector(std::string_view program, const Arguments& arguments, Fields patterns);
std::string_view grep_options(std::string_view program);

/// For head, tail, sed, cut and jq. `words` follow the program's name.
Selector filter_selector(std::string_view program, Fields words);

}  // namespace hubward::guard::programs
