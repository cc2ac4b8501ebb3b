// The shell guard as the hook and the commands for people use it: it reads a command, and puts
// what that would do to the enforcer.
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
#include "enforce/policy/verdict.hpp"

namespace hubward::guard {

/// Where a request comes from, which tells whose labels apply.
enum class EntryPoint : std::uint8_t {
  none,     ///< Somebody only wants to know.
  hook,     ///< The process that started this one is the agent.
  wrapper,  ///< The agent is some ancestor, and its hook may have seen the command already.
};

struct Request {
  /// A rule applies if it has any of them.
  std::vector<policy::Trigger> triggers = {policy::Trigger::pre_shell_tool,
                                           policy::Trigger::pre_shell_exec};
  /// Shell text, or "".
  std::string_view command;
  /// The files that one of the host's own tools would change.
  std::vector<std::string> edited_files;
  /// Code in another language, which only gets a checkpoint.
  std::string_view other_code;
  /// Where the command runs; absolute.
  Path directory;
  /// The host's name for its tool, or "".
  std::string_view tool;
  /// The host's name, and its ids for the conversation and for this call.
  std::string_view caller;
  std::string_view conversation;
  std::string_view call;
  /// If it is set, rules and the bypass see it in place of the guard's own environment.
  const Environment* variables = nullptr;
  EntryPoint entry_point = EntryPoint::none;
  /// Whether the host puts an `ask` to the person itself.
  bool host_can_ask = false;
  /// Whether the host tells afterwards if the command has succeeded.
  bool host_reports = false;
  /// Whether the command goes on after the host's call.
  bool is_in_background = false;
  /// Whether git may be started to read the commits of a push. That is no use once it has run.
  bool inspects_pushes = true;
  /// Asks GitHub about these repositories, for the enforcer's cache.
  std::function<void(const std::vector<std::string>&)> look_up;
  /// Has another process complete the checkpoint of a checkout, and hold the lock until it has.
  std::function<void(const Path& checkout, const Descriptor& lock)> start_worker;
};

/// A verdict that has been acted on.
struct Outcome : policy::Verdict {
  /// What went wrong on the way, without changing the verdict.
  std::vector<Error> problems;
  /// Whether the command reaches beyond reading and local work.
  bool writes = false;
  /// Those of its runs of gh.
  std::vector<std::string> other_hosts;
};

class Guard {
 public:
  /// hubward's own folders are protected beside `files`.
  /// Never fails: whatever is broken in the settings or the rule files is left out, never in a way
  /// that loosens the built-in rules, and is told by `problems`.
  Guard(const Environment& environment, ProtectedPaths files,
        const std::vector<config::GivenFlag>& flags = {});
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  /// Each names its file and line.
  [[nodiscard]] const std::vector<Error>& problems() const;

  /// Changes nothing. The messages are redacted.
  [[nodiscard]] policy::Verdict judge(const Request& request) const;

  /// Has the enforcer authorize a command that is about to run. An `ask` is then one that still
  /// waits.
  [[nodiscard]] Outcome enforce(const Request& request) const;

  /// Tells the enforcer how a command that was put to `enforce` has ended.
  Result<> report(const Request& request, enforce::Outcome::Kind outcome) const;
  /// Takes the checkpoint after such a command, and logs the command if it has changed anything.
  Result<> record_end(const Request& request) const;

  /// For showing any part of a request.
  [[nodiscard]] std::string redacted(std::string_view text) const;

  /// Appends to the audit log, unless it is a plain allow.
  Result<> record(const Request& request, const policy::Verdict& verdict) const;

  /// Keeps only the nudges that this conversation has not had, and remembers them. With none
  /// left, the verdict becomes an allow.
  void keep_new_nudges(const Request& request, policy::Verdict& verdict) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace hubward::guard
