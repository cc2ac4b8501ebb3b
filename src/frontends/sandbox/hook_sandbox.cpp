#include "frontends/sandbox/hook_sandbox.hpp"

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/running_program.hpp"
#include "frontends/agents/hook_server.hpp"
#include "frontends/agents/installation.hpp"
#include "frontends/sandbox/bubblewrap.hpp"
#include "frontends/sandbox/git/signer.hpp"
#include "frontends/sandbox/init.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::string_view programs_folder = "bin";

Result<Command> server_command(const View& view, const Descriptor& listener, const Layout& layout,
                               const enforce::Caller& caller) {
  const Path session = sandbox_session_folder;
  const std::vector<std::string> argv = {session / agents::hook_server_name,
                                         std::to_string(listener.get()), caller.id, caller.name,
                                         std::to_string(caller.process)};
  Command command = TRY(bubblewrap_command(view, argv, layout.runtime.environment));
  command.inherited.push_back(listener.get());
  // These variables could load a library from the project.
  for (const std::string& entry : layout.environment.entries()) {
    if (!entry.starts_with("LD_") && !entry.starts_with("GCONV_PATH="))
      command.environment.set(entry.substr(0, entry.find('=')), entry.substr(entry.find('=') + 1));
  }
  command.environment.set("PATH", (session / programs_folder).native());
  return command;
}

}  // namespace

Result<> link_programs(const Path& session_folder, View& view) {
  const Path own = running_program();
  const Path hook = own.parent_path() / agents::hook_program;
  for (const Path& program : {own, hook}) view.show(program, Access::read_only);
  TRY(create_folders(session_folder / programs_folder));
  for (const auto& [name, program] : std::map<Path, Path>{{init_name, own},
                                                          {signer_name, own},
                                                          {agents::hook_server_name, hook},
                                                          {Path(programs_folder) / "git", hook}}) {
    if (symlink(program.c_str(), (session_folder / name).c_str()) != 0)
      return fail_with_errno("create", (session_folder / name).native());
  }
  view.show_at(sandbox_session_folder, resolved(session_folder), Access::read_only);
  return {};
}

Result<> serve_hook(const Descriptor& listener, const Layout& layout, const enforce::Caller& caller,
                    int wake) {
  std::array<pollfd, 2> waits = {{{wake, POLLIN, 0}, {listener.get(), POLLIN, 0}}};
  while (poll(waits.data(), waits.size(), -1) < 0) continue;
  if (waits[0].revents != 0) return {};

  const config::Folders& folders = layout.runtime.folders;
  const Path private_folder = sandbox_private_folder;
  View view = layout.view.read_only_copy();
  TRY(create_folders(folders.state));
  view.show_at(private_folder / agents::private_state, resolved(folders.state), Access::writable);
  for (const auto& [name, source] : {std::pair(agents::private_config, folders.config),
                                     {agents::private_system_config, folders.system}}) {
    // The file of secrets stays out, and either of these two may be a symlink.
    for (const std::string_view entry : {"config.toml", "rules.d"})
      view.show_at(private_folder / name / entry, resolved(source / entry), Access::read_only);
  }

  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  const pid_t server = TRY(spawn(TRY(server_command(view, listener, layout, caller)),
                                 {output.get(), output.get(), output.get()}));
  const Descriptor ended(static_cast<int>(syscall(SYS_pidfd_open, server, 0)));
  waits[1].fd = ended.get();
  while (poll(waits.data(), waits.size(), -1) < 0) continue;
  kill(server, SIGKILL);
  waitpid(server, nullptr, 0);
  if (waits[0].revents != 0) return {};
  lseek(output.get(), 0, SEEK_SET);
  return fail(ErrorKind::failed, "the hook's server has ended: " +
                                     read_all(output.get(), 64_KiB, "its output").value_or(""));
}

}  // namespace hubward::sandbox
