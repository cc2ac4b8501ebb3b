#pragma once

#include <functional>
#include <string_view>

#include "cli/command.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::cli {

/// Sets up the guard as the hook has it, and warns of what is broken. A wrong flag is an error.
Result<Exit> with_guard(const Invocation& invocation,
                        const std::function<Result<Exit>(const guard::Guard&)>& work);

/// `given` made absolute; the working directory for "".
Path directory_or_here(std::string_view given);

}  // namespace hubward::cli
