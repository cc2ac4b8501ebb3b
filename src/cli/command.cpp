#include "cli/command.hpp"

namespace hubward::cli {

#define GROUP(title)
#define COMMAND(name) \
  namespace name {    \
  Command command();  \
  }
#include "cli/list.inc"
#undef COMMAND
#undef GROUP

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  std::string_view group;
#define GROUP(title) group = title;
#define COMMAND(name) commands.emplace_back(name::command()).group = group;
#include "cli/list.inc"
#undef COMMAND
#undef GROUP
  return commands;
}

}  // namespace hubward::cli
