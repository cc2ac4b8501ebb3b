#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/shells/scripts.hpp"

namespace hubward::cli::completion {
namespace {

struct Shell {
  std::string_view name;
  std::string (*script)();
};

constexpr auto known_shells = std::to_array<Shell>(
    {{"bash", shells::bash_script}, {"zsh", shells::zsh_script}, {"fish", shells::fish_script}});

std::string shell_names() { return names_in(known_shells); }

Result<Exit> run(App& app) {
  const auto shell = std::ranges::find(known_shells, app.args.value("SHELL"), &Shell::name);
  if (shell == known_shells.end()) {
    return fail(ErrorKind::usage, "SHELL is one of " + names_in(known_shells, ", "));
  }
  app.terminal.print(trim_end(shell->script()));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "completion",
          .summary = "Print the completion script for a shell",
          .example = "hubward completion bash",
          .options = {{"SHELL", Arity::operand, "bash, zsh or fish", {}, {}, shell_names}},
          .run = run};
}

}  // namespace hubward::cli::completion
