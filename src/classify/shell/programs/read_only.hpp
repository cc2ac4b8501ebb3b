// The programs that are known to change no file. Every other one gets a checkpoint first, so
// leaving one out only costs a scan.
#pragma once

#include "enforce/policy/action.hpp"
#include "protocols/shell/field.hpp"

namespace hubward::guard::programs {

/// Call it after the program's handler, which has resolved aliases and options in `invocation`. For
/// a program that starts others, it tells of that program alone.
bool only_reads(const policy::Invocation& invocation, shell::Fields words);

}  // namespace hubward::guard::programs
