#include "frontends/agents/wrapper.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/policy/rule.hpp"
#include "frontends/agents/agents.hpp"

namespace hubward::agents {

std::string as_shell_text(const std::vector<std::string>& argv) {
  std::string text;
  for (const std::string& word : argv)
    text.append(text.empty() ? "" : " ").append(shell_quote(word));
  return text;
}

guard::Outcome judge_gh(WrapperCall call) {
  Environment& environment = call.environment;
  // Any script can set the bypass here, so it counts as set in the command, not as inherited.
  const bool has_bypass = environment.find(policy::bypass_variable) == "1";
  environment.unset(policy::bypass_variable);
  const std::string command =
      (has_bypass ? fmt::format("{}=1 ", policy::bypass_variable) : "") + as_shell_text(call.argv);
  const guard::Guard guard(environment, protected_files(environment), call.flags, call.sandbox,
                           call.directory);
  guard::Outcome outcome = guard.enforce({.command = command,
                                          .directory = call.directory,
                                          .tool = "gh",
                                          .entry_point = guard::EntryPoint::wrapper,
                                          .look_up = call.look_up,
                                          .inspect = call.inspect});
  outcome.problems.insert(outcome.problems.begin(), guard.problems().begin(),
                          guard.problems().end());
  return outcome;
}

}  // namespace hubward::agents
