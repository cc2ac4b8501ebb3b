#pragma once

#include <string>

namespace hubward {

/// The file that this process runs; "" if the system does not tell.
std::string running_program();

}  // namespace hubward
