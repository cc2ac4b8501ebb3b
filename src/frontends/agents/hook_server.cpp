#include "frontends/agents/hook_server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/policy/rule.hpp"
#include "frontends/agents/wrapper.hpp"
#include "protocols/forwarding/forking_server.hpp"

namespace hubward::agents {
namespace {

int check_gh(const forwarding::ReceivedCommand& command, const guard::Sandbox& sandbox) {
  constexpr int needs_approval = 3;
  const guard::Outcome outcome = judge_gh({.argv = command.arguments,
                                           .directory = "/" / command.directory,
                                           .environment = Environment::of_this_process(),
                                           .sandbox = &sandbox});
  if (!policy::refuses(outcome.decision)) return 0;
  std::ignore =
      write_all(STDERR_FILENO,
                fmt::format("hubward: error: {}\n", printable(outcome.agent_message)), "stderr");
  return outcome.decision == policy::Decision::ask ? needs_approval : 1;
}

}  // namespace

void serve_hooks(std::span<const std::string> arguments, const RunHook& run_hook) {
  if (arguments.size() < 5) _exit(1);
  const Descriptor listener(static_cast<int>(parse_integer(arguments[0]).value_or(-1)));
  fcntl(listener.get(), F_SETFD, FD_CLOEXEC);
  const Path folder = sandbox_private_folder;
  const guard::Sandbox sandbox{
      {.home = Environment::of_this_process().first_of({"HOME"}),
       .config = folder / private_config,
       .state = folder / private_state,
       .system = folder / private_system_config,
       .admin_uid = getuid()},
      {arguments[1], arguments[2], parse_integer(arguments[3]).value_or(0)},
      {arguments.begin() + 4, arguments.end()}};
  forwarding::serve_by_forking(listener, [&](const forwarding::ReceivedCommand& command) {
    if (command.arguments.front() == "gh") return check_gh(command, sandbox);
    return run_hook(std::span(command.arguments).subspan(1), sandbox);
  });
}

Result<int> run_git_in_sandbox(std::vector<std::string> argv) {
  std::error_code ignored;
  return forwarding::forward(
      Path(sandbox_session_folder) / inside_socket,
      {std::move(argv), std::filesystem::current_path(ignored), Environment::of_this_process()});
}

}  // namespace hubward::agents
