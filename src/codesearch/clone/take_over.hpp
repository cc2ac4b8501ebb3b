// Turns a folder into a clone that hubward manages.
#pragma once

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Makes the clone ours if it is not yet. The folder must be empty, or be another tool's unmodified
/// cache of the same repository. A credential in the remote URL is removed, with a warning.
Result<> take_over(const Clone& clone, const Deadline& deadline, const Notify& warn);

}  // namespace hubward::clone
