// The guard classifies a shell command and passes its actions to the enforcer. The hook and the
// user's commands both use it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/load.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"
#include "classify/shell/input.hpp"
#include "enforce/authorization.hpp"
#include "enforce/inspection.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::guard {

/// The entry point of a request determines whose labels apply.
enum class EntryPoint : std::uint8_t {
  none,     ///< The request is a dry run.
  hook,     ///< The process that started this one is the agent.
  wrapper,  ///< The agent is some ancestor, and its hook may have seen the command already.
};

struct Request {
  /// A rule applies if it has any of these triggers.
  std::vector<policy::Trigger> triggers = {policy::Trigger::pre_shell_tool,
                                           policy::Trigger::pre_shell_exec};
  /// The command is shell text, or "".
  std::string_view command;
  /// One of the agent's own tools would change these files.
  std::vector<std::string> edited_files;
  /// Code in another language is not evaluated, and only gets a checkpoint.
  std::string_view other_code;
  /// The command runs in this directory, which is absolute.
  Path directory;
  /// The tool is the agent's name for the tool that it calls, or "".
  std::string_view tool;
  /// The agent has this name, and these ids for the conversation and for this call.
  std::string_view agent;
  std::string_view conversation;
  std::string_view call_id;
  /// If this environment is set, rules and the bypass see it in place of the guard's own.
  const Environment* variables = nullptr;
  EntryPoint entry_point = EntryPoint::none;
  /// The agent prompts the user itself on an `ask`.
  bool agent_can_ask = false;
  /// The agent reports afterwards whether the command succeeded.
  bool agent_reports = false;
  /// The command keeps running after the agent's call.
  bool is_in_background = false;
  /// git may be started to read the commits of a push. That is pointless once the push has run.
  bool inspects_pushes = true;
  /// Asks GitHub about these repositories, for the enforcer's cache.
  std::function<void(const std::vector<std::string>&)> look_up;
  enforce::Inspect inspect;
  /// Has another process complete the checkpoint of a checkout, and hold the lock until it has.
  std::function<void(const Path& checkout, const Descriptor& lock)> start_worker;
};

/// An outcome is a verdict that has been acted on.
struct Outcome : policy::Verdict {
  /// These errors occurred along the way, and did not change the verdict.
  std::vector<Error> problems;
  /// The command does more than reading and local work.
  bool writes = false;
  /// The command's runs of gh may contact these hosts, beside the configured one.
  std::vector<std::string> other_hosts;
  /// A merge is approved only for this head, unless it is "".
  std::string pinned_head;
};

struct Prediction {
  policy::Verdict verdict;
  std::vector<std::string> notes;
};

/// The hook's server works for a sandbox, whose environment it shares but whose word it cannot
/// take.
struct Sandbox {
  /// The state and the settings are in other folders than the environment says.
  config::Folders folders;
  enforce::Caller caller;
  /// Only these folders are the same outside. An undo anywhere else would write to the user's
  /// files.
  std::vector<Path> shared;
};

class Guard {
 public:
  /// hubward's own folders are protected beside `files`. Construction never fails: whatever is
  /// broken in the settings or the rule files is skipped, never in a way that loosens the built-in
  /// rules, and is reported by `problems`. The project's settings of `directory` apply beside those
  /// of the working directory.
  Guard(const Environment& environment, ProtectedPaths files,
        const std::vector<config::FlagValue>& flags = {}, const Sandbox* sandbox = nullptr,
        const Path& directory = {});
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  /// Each problem names its file and line.
  [[nodiscard]] const std::vector<Error>& problems() const;

  /// Returns the verdict, with redacted messages, and changes nothing.
  [[nodiscard]] policy::Verdict evaluate(const Request& request) const;

  /// Like `evaluate`, but a grant counts, and notes say what else an agent's verdict depends on.
  [[nodiscard]] Prediction predict(const Request& request) const;
  [[nodiscard]] Path settings_file() const;

  /// Has the enforcer authorize a command that is about to run. In the result, `ask` means that
  /// approval is still pending.
  [[nodiscard]] Outcome enforce(const Request& request) const;

  /// Tells the enforcer how a command that went through `enforce` ended.
  Result<> report(const Request& request, enforce::Outcome::Kind outcome,
                  std::string_view output) const;
  /// Takes the checkpoint after an enforced command, and logs the command if it changed anything.
  /// Returns whether the command has a line in the log for that.
  Result<bool> record_end(const Request& request) const;

  /// Redacts any part of a request for display.
  [[nodiscard]] std::string redacted(std::string_view text) const;

  /// Appends the verdict to the audit log, unless it is a plain allow.
  Result<> log_advice(const Request& request, const policy::Verdict& verdict) const;

  /// Keeps only the nudges that this conversation has not had, and remembers them. With none
  /// left, the verdict becomes an allow.
  void keep_new_nudges(const Request& request, policy::Verdict& verdict) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace hubward::guard
