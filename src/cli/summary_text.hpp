// `hubward log --summary` prints a summary with this function.
#pragma once

#include "base/json.hpp"
#include "cli/terminal.hpp"
#include "cli/times.hpp"

namespace hubward::cli {

void print_summary(Terminal& terminal, const Json& summary, Time since);

}  // namespace hubward::cli
