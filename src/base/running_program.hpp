#pragma once

#include <string>

namespace hubward {

/// Returns the path of this process's executable, or "" if the system does not provide it.
std::string running_program();

}  // namespace hubward
