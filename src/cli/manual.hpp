// The man pages are generated in roff from the declared commands, settings and agents.
#pragma once

#include <string>

namespace hubward::cli {

std::string manual_of_hubward();
std::string manual_of_hook();

}  // namespace hubward::cli
