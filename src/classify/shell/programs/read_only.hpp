// Lists the programs that are known to change no file. Any other program gets a checkpoint first,
// so an omission here costs only a scan.
#pragma once

#include "enforce/policy/action.hpp"
#include "protocols/shell/field.hpp"

namespace hubward::guard::programs {

/// Call this after the program's handler has resolved the aliases and options in `invocation`. For
/// a program that starts others, the result covers only that program itself.
bool only_reads(const policy::Invocation& invocation, shell::Fields words);

}  // namespace hubward::guard::programs
