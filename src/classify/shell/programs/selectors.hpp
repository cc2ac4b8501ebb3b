// Models what the common filters keep of a text, when their arguments are simple enough. Otherwise
// each function returns an empty selector, and the whole input counts as printed.
#pragma once

#include <string_view>

#include "classify/shell/file_contents.hpp"
#include "classify/shell/options.hpp"

namespace hubward::guard::programs {

/// `program` is grep or a similar tool, and `arguments` were parsed with `grep_options`.
Selector grep_selector(std::string_view program, const Arguments& arguments, Fields patterns);
std::string_view grep_options(std::string_view program);

/// Handles head, tail, sed, cut and jq. `words` exclude the program's name.
Selector filter_selector(std::string_view program, Fields words);

}  // namespace hubward::guard::programs
