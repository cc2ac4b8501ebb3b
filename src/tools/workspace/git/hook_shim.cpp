#include "tools/workspace/git/hook_shim.hpp"

#include <future>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"
#include "protocols/git/remote.hpp"
#include "tools/workspace/git/programs.hpp"

namespace hubward::git {
namespace {

constexpr int milliseconds_between_looks = 5;
constexpr std::size_t most_status_shown = 4_KiB;

/// Opening a FIFO for both directions never blocks. The answers are then read through a descriptor
/// that only reads, so that a hubward that has died means "no" and not a wait without end.
constexpr std::string_view checkpoint_script = R"(updates=$(cat)
printf '%s\n' "$updates" | while read -r old new ref; do
  case $ref in HEAD | refs/heads/*) ;; *) continue ;; esac
  echo "$1 $new" 1<>"$relay/questions"
  read -r answer <&4 && [ "$answer" = yes ] || exit 1
done 3<>"$relay/answers" 4<"$relay/answers" 3>&- || exit 1
[ -x "$hook" ] || exit 0
printf '%s\n' "$updates" | )";

std::string shell_quoted(std::string_view text) {
  return fmt::format("'{}'", replace_all(text, "'", R"('\'')"));
}

Result<> write_relaying_hook(const WorkTree& tree, const Path& folder, std::string_view name,
                             bool can_veto) {
  const bool is_checkpoint = name == "reference-transaction";
  const Path theirs = tree.hooks / name;
  if (!is_checkpoint && access(theirs.c_str(), X_OK) != 0) return {};

  // The user's hook gets none of what `commit_command` adds for git alone.
  std::string script =
      fmt::format("#!/bin/sh\nrelay={} hook={}\nunset GIT_CONFIG_PARAMETERS GIT_ALLOW_PROTOCOL\n",
                  shell_quoted(folder.native()), shell_quoted(theirs.native()));
  if (const auto protocols = tree.environment.find("GIT_ALLOW_PROTOCOL")) {
    script += fmt::format("export GIT_ALLOW_PROTOCOL={}\n", shell_quoted(*protocols));
  }
  if (is_checkpoint) script += checkpoint_script;
  script += can_veto ? fmt::format(
                           "\"$hook\" \"$@\" || {{ echo {} >\"$relay/failed\"; exit 1; }}\n", name)
                     : "exec \"$hook\" \"$@\"\n";

  const Path ours = folder / "hooks" / name;
  TRY(replace_file(ours, script));
  // git skips a hook that it cannot execute, as on a file system mounted noexec.
  if (chmod(ours.c_str(), S_IRWXU) != 0 || access(ours.c_str(), X_OK) != 0) {
    return fail_with_errno("run programs in", folder.parent_path().native());
  }
  return {};
}

Result<Descriptor> open_fifo(const Path& path) {
  if (mkfifo(path.c_str(), S_IRUSR | S_IWUSR) != 0) return fail_with_errno("create", path.native());
  return open_file(path, O_RDWR);
}

Command commit_command(const WorkTree& tree, const CommitPlan& plan, const Path& folder) {
  Command command{.argv = {"git", "-c", "core.hooksPath=" + (folder / "hooks").native()},
                  .directory = tree.top,
                  .environment = tree.environment,
                  .input = plan.message};
  // Automatic maintenance would continue in the background, after the shims are gone.
  for (const char* setting : {"maintenance.auto=false", "gc.auto=0", "i18n.commitEncoding=UTF-8"}) {
    command.argv.insert(command.argv.end(), {"-c", setting});
  }
  command.argv.insert(command.argv.end(), {"commit", "--quiet"});
  std::ranges::copy(plan.options, std::back_inserter(command.argv));
  command.environment.set("GIT_ALLOW_PROTOCOL", "");
  return command;
}

bool answer_question(std::string_view question, const RefCallbacks& checkpoints) {
  const std::string_view state = take_until(question, ' ');
  if (!is_object_id(question)) return true;
  if (state == "committed") checkpoints.landed(std::string(question));
  return state != "prepared" || checkpoints.proposed(std::string(question));
}

}  // namespace

Result<Relayed> relay_commit(const WorkTree& tree, const CommitPlan& plan, const Path& folder,
                             const RefCallbacks& checkpoints) {
  TRY(create_folders(folder / "hooks"));
  for (const std::string_view name : vetoing_hooks) {
    TRY(write_relaying_hook(tree, folder, name, true));
  }
  for (const std::string_view name : notified_hooks) {
    TRY(write_relaying_hook(tree, folder, name, false));
  }

  // Declared first, so that on any way out the FIFOs close, and release git, before it is awaited.
  std::future<Result<ProcessResult>> git;
  const Descriptor questions = TRY(open_fifo(folder / "questions"));
  const Descriptor answers = TRY(open_fifo(folder / "answers"));
  git = std::async(std::launch::async, run, commit_command(tree, plan, folder), tree.deadline);
  while (git.wait_for(Duration(0)) != std::future_status::ready) {
    checkpoints.progress("Running git commit and its hooks");
    pollfd asked{.fd = questions.get(), .events = POLLIN};
    if (poll(&asked, 1, milliseconds_between_looks) <= 0) continue;
    std::string question;
    TRY(read_some(questions.get(), question, "git's question"));
    TRY(write_all(answers.get(), answer_question(trim(question), checkpoints) ? "yes\n" : "no\n",
                  "git"));
  }

  const ProcessResult finished = TRY(git.get());
  Relayed relayed{.succeeded = finished.exit_code == 0, .output = finished.diagnostics};
  // Where git finds nothing to commit, it says so on its standard output.
  if (finished.output.size() <= most_status_shown) relayed.output += finished.output;
  relayed.failed_hook = trim(read_file(folder / "failed", 1_KiB).value_or(""));
  return relayed;
}

}  // namespace hubward::git
