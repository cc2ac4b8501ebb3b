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

constexpr int poll_interval_ms = 5;
constexpr std::size_t max_status_size = 4_KiB;

/// Opening a FIFO for both directions never blocks. The answers are then read through a descriptor
/// that only reads, so that a hubward that has died means "no" and not a wait without end.
constexpr std::string_view ref_transaction_script = R"(updates=$(cat)
printf '%s\n' "$updates" | while read -r old new ref; do
  case $ref in HEAD | refs/heads/*) ;; *) continue ;; esac
  echo "$1 $new" 1<>"$relay/questions"
  read -r answer <&4 && [ "$answer" = yes ] || exit 1
done 3<>"$relay/answers" 4<"$relay/answers" 3>&- || exit 1
[ -x "$hook" ] || exit 0
printf '%s\n' "$updates" | )";

Result<> write_shim(const WorkTree& tree, const Path& folder, std::string_view name,
                    bool can_block) {
  const bool is_ref_transaction = name == "reference-transaction";
  const Path user_hook = tree.hooks / name;
  if (!is_ref_transaction && access(user_hook.c_str(), X_OK) != 0) return {};

  // The user's hook gets none of what `commit_command` adds for git alone.
  std::string script =
      fmt::format("#!/bin/sh\nrelay={} hook={}\nunset GIT_CONFIG_PARAMETERS GIT_ALLOW_PROTOCOL\n",
                  shell_quote(folder.native()), shell_quote(user_hook.native()));
  if (const auto protocols = tree.environment.find("GIT_ALLOW_PROTOCOL")) {
    script += fmt::format("export GIT_ALLOW_PROTOCOL={}\n", shell_quote(*protocols));
  }
  if (is_ref_transaction) script += ref_transaction_script;
  script += can_block ? fmt::format(
                            "\"$hook\" \"$@\" || {{ echo {} >\"$relay/failed\"; exit 1; }}\n", name)
                      : "exec \"$hook\" \"$@\"\n";

  const Path shim = folder / "hooks" / name;
  TRY(replace_file(shim, script));
  // git skips a hook that it cannot execute, as on a file system mounted noexec.
  if (chmod(shim.c_str(), S_IRWXU) != 0 || access(shim.c_str(), X_OK) != 0) {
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

bool answer_question(std::string_view question, const RefCallbacks& callbacks) {
  const std::string_view state = take_until(question, ' ');
  if (!is_object_id(question)) return true;
  if (state == "committed") callbacks.on_committed(std::string(question));
  return state != "prepared" || callbacks.on_prepared(std::string(question));
}

}  // namespace

Result<ShimResult> commit_with_shims(const WorkTree& tree, const CommitPlan& plan,
                                     const Path& folder, const RefCallbacks& callbacks) {
  TRY(create_folders(folder / "hooks"));
  for (const std::string_view name : blocking_hooks) {
    TRY(write_shim(tree, folder, name, true));
  }
  for (const std::string_view name : nonblocking_hooks) {
    TRY(write_shim(tree, folder, name, false));
  }

  // Declared first, so that on any way out the FIFOs close, and release git, before it is awaited.
  std::future<Result<ProcessResult>> git;
  const Descriptor questions = TRY(open_fifo(folder / "questions"));
  const Descriptor answers = TRY(open_fifo(folder / "answers"));
  git = std::async(std::launch::async, run, commit_command(tree, plan, folder), tree.deadline);
  while (git.wait_for(Duration(0)) != std::future_status::ready) {
    callbacks.progress("Running git commit and its hooks");
    pollfd asked{.fd = questions.get(), .events = POLLIN};
    if (poll(&asked, 1, poll_interval_ms) <= 0) continue;
    std::string question;
    TRY(read_some(questions.get(), question, "git's question"));
    TRY(write_all(answers.get(), answer_question(trim(question), callbacks) ? "yes\n" : "no\n",
                  "git"));
  }

  const ProcessResult finished = TRY(git.get());
  ShimResult result{.succeeded = finished.exit_code == 0, .output = finished.stderr_text};
  // Where git finds nothing to commit, it says so on its standard output.
  if (finished.output.size() <= max_status_size) result.output += finished.output;
  result.failed_hook = trim(read_file(folder / "failed", 1_KiB).value_or(""));
  return result;
}

}  // namespace hubward::git
