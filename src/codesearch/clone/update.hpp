#pragma once

#include "codesearch/clone/clone.hpp"

namespace hubward::clone {

/// Creates the clone or updates it to the remote's newest commit, and repairs any damage or
/// interrupted update. If the remote is unreachable, the existing files stay usable.
Result<Record> update(const Clone& clone, const Deadline& deadline, const Notify& progress,
                      const Notify& warn);

}  // namespace hubward::clone
