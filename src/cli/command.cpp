#include "cli/command.hpp"

namespace hubward::cli {

#define COMMAND(name) \
  namespace name {    \
  Command command();  \
  }
#include "cli/list.inc"
#undef COMMAND

std::vector<Command> all_commands() {
  return {
#define COMMAND(name) name::command(),
#include "cli/list.inc"
#undef COMMAND
  };
}

}  // namespace hubward::cli
