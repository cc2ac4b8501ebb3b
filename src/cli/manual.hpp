// The man pages are generated in roff from the declared commands, settings and agents.
#pragma once

#include <string>

namespace hubward::cli {

std::string hubward_man_page();
std::string hook_man_page();

}  // namespace hubward::cli
