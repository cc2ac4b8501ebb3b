#include "cli/with_guard.hpp"

#include "frontends/agents/agents.hpp"

namespace hubward::cli {

Result<Exit> with_guard(const Invocation& invocation,
                        const std::function<Result<Exit>(const guard::Guard&)>& work) {
  for (const auto& [setting, value] : invocation.words.settings) {
    config::Settings unused;
    TRY(setting->assign(unused, value, setting->flag));
  }
  const guard::Guard guard(invocation.environment, agents::protected_files(invocation.environment),
                           invocation.words.settings);
  for (const Error& problem : guard.problems()) invocation.terminal.warn(problem.text());
  return work(guard);
}

Path directory_or_here(std::string_view given) {
  std::error_code deleted;
  const Path here = "/" / std::filesystem::current_path(deleted);
  return given.empty() ? here : (here / given).lexically_normal();
}

}  // namespace hubward::cli
