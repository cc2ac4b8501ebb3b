#include "frontends/hook/exit_status.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::guard {

bool decides_exit_status(std::string_view command, const policy::Actions& actions,
                         const policy::Action& write) {
  const auto run = std::ranges::find_if(actions, [&](const policy::Action& action) {
    return action.effect == policy::Effect::run && action.invocation == write.invocation;
  });
  if (run == actions.end() || !write.script.empty() || run->span.end > command.size()) return false;
  const std::string_view before = command.substr(0, run->span.begin);
  if (contains(before, "||") || trim_end(before).ends_with('!')) return false;
  std::string after(trim_end(command.substr(run->span.end)));
  for (const std::string_view harmless : {"&&\n", "&&", ">&", "&>", "\\\n"}) {
    after = replace_all(after, harmless, " ");
  }
  return after.find_first_of("|;&)`\n") == std::string::npos;
}

}  // namespace hubward::guard
