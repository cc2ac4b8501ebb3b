// How a folder comes to be a clone of ours.
#pragma once

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Makes the clone ours, if it is not yet. That takes an empty folder, or an untouched cache of
/// the same repository left by another tool. A credential in its URL is removed, with a warning.
Result<> claim(const Clone& clone, const Deadline& deadline, const Notify& warn);

}  // namespace hubward::clone
