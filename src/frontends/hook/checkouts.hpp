// Finds the checkouts that a command may read from, whatever its programs are.
#pragma once

#include <string_view>

#include "base/files.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

/// Returns a `work_in` action for each remote on `host` of the checkout around `directory`, and of
/// the checkouts that the programs' operands point into, as in `cat ../other/notes`.
policy::Actions checkouts_used_by(const policy::Actions& actions, const Path& directory,
                                  const Path& home, std::string_view host);

}  // namespace hubward::guard
