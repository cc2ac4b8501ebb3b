#pragma once

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Creates the clone or brings it to the remote's newest commit. Whatever a kill or damage left is
/// healed on the way; if the remote cannot be reached, the files stay usable as they are.
Result<Record> update(const Clone& clone, const Deadline& deadline, const Notify& progress,
                      const Notify& warn);

}  // namespace hubward::clone
