#include "frontends/setup/uninstall.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/setup_common.hpp"
#include "frontends/setup/schedule.hpp"

namespace hubward::cli::uninstall {
namespace {

Result<Exit> run(App& app) {
  const std::vector<const setup::Agent*> hosts = TRY(named_hosts(app.args));
  const setup::Removal removal{.hosts = hosts, .purges = app.args.has("--purge")};
  if (removal.purges && !hosts.empty()) {
    return fail(ErrorKind::usage, "--purge is for all agents at once",
                "Pass --yes instead of --host.");
  }
  const config::Folders& folders = *TRY(app.folders());
  const Deadline deadline(std::chrono::hours(24), app.interruption);
  const bool keeps_log = !removal.purges && is_present(folders.audit_file());
  return rewire(
      app,
      [&](setup::Mode mode) {
        // First, since --purge takes the note of it.
        const auto schedule =
            hosts.empty() ? setup::take_back_schedule(app.environment, folders, deadline, mode)
                          : std::nullopt;
        const bool purges = removal.purges && !(schedule && schedule->error);
        auto outcomes = setup::uninstall({hosts, purges}, folders, deadline, mode);
        if (outcomes && schedule) outcomes->push_back(*schedule);
        return outcomes;
      },
      keeps_log ? fmt::format("Restart your agents. The audit log and any checkpoints stay in {}; "
                              "--purge removes them.",
                              folders.state.native())
                : "Restart your agents.");
}

}  // namespace

Command command() {
  return {.name = "uninstall",
          .summary = "Reverse what setup did",
          .example = "hubward uninstall --dry-run",
          .options = rewiring_options({"--purge", Arity::nothing,
                                       "Also remove the audit log, the other state and the cache"}),
          .run = run};
}

}  // namespace hubward::cli::uninstall
