#pragma once

#include "frontends/hook/guard.hpp"

namespace hubward::agents {

struct WrapperCall {
  /// The first word is "gh".
  std::vector<std::string> argv;
  Path directory;
  Environment environment;
  std::vector<config::FlagValue> flags;
  std::function<void(const std::vector<std::string>&)> look_up;
  enforce::Inspect inspect;
  const guard::Sandbox* sandbox = nullptr;
};

std::string as_shell_text(const std::vector<std::string>& argv);

/// Has the guard enforce the rules on a run of gh. The outcome's problems include the guard's own.
guard::Outcome judge_gh(WrapperCall call);

}  // namespace hubward::agents
