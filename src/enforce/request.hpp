// What an entry point brings to the enforcer. Only `actions` is needed; the rest refines it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "enforce/approvals/clearance.hpp"
#include "enforce/flow/repo_info_cache.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::enforce {

struct Receipt;

/// The rules for these triggers apply to anything that is about to happen.
inline constexpr auto before_acting = policy::Set<policy::Trigger>::of(
    {policy::Trigger::pre_shell_tool, policy::Trigger::pre_shell_exec});

/// How to put a request to a person.
struct ApprovalSubject {
  /// A tool's name, or a command.
  std::string subject;
  /// For a command, the checkout or else the folder that it runs in. "" for a tool.
  std::string project;
  /// All that makes it this call and no other.
  std::string identity;
  /// What would happen. It may take a request to tell, so it is asked only for a new request.
  std::function<std::string()> details = [] { return std::string(); };
  /// For a tool: whether and how far it can be undone.
  std::string undoing;
  /// What it sends beyond its actions' text, such as the content of files.
  std::string also_sent;
};

/// Who puts a question to the person.
enum class PromptChannel : std::uint8_t {
  queue,   ///< It waits in the queue of requests.
  host,    ///< The agent's host asks too, and acts on a yes without coming back.
  nobody,  ///< What would wait is denied.
};

/// What has become of the checkpoint before a command.
struct SavedWork {
  /// The command's id for an undo, if it is to be logged even when no rule speaks; or "".
  std::string id;
  /// Why work that the command is known to discard could not be saved.
  std::optional<Error> loss;
};

struct Request {
  policy::Actions actions;
  /// Actions of the effect `work_in`. No rule sees them, but the session remembers them.
  policy::Actions workplaces;

  /// hubward's tool, or the host's.
  std::string_view tool;
  /// A shell command, into which the actions' words point; or a call in brief.
  std::string_view text;
  /// Where a shell command runs. It is empty for a call that hubward carries out itself.
  Path directory;
  policy::Set<policy::Trigger> triggers = before_acting;
  /// What rules and the bypass see.
  const Environment& environment;

  /// Tells of a repository, and may ask GitHub. Without it, the enforcer goes by its cache.
  Lookup look_up;
  /// Brings the cache up to date for these repositories. It is slow, so it is called only if a
  /// write could expose private data, and the cache cannot tell.
  std::function<void(const std::vector<std::string>& repositories)> refresh;

  PromptChannel asking = PromptChannel::queue;
  /// It is called only if a rule asks, with the actions and their consequences.
  std::function<ApprovalSubject(const policy::Actions&)> propose;
  /// What a person has to type to approve it. No rule or grant stands in for that.
  std::string to_be_typed;
  /// Gives a command to offer in place of one that the rule refuses, or "".
  std::function<std::string_view(const policy::Rule&)> suggest;

  /// Takes a checkpoint before a command, unless that is denied.
  std::function<SavedWork()> save_work;
  /// Whether the host will tell how this write of a command has ended.
  std::function<bool(const policy::Action&)> will_report;
  /// What an earlier entry point has settled for the same act.
  std::optional<Clearance> clearance;
  /// For a call that comes back with more actions: its receipt so far.
  const Receipt* earlier = nullptr;

  [[nodiscard]] bool is_command() const { return !directory.empty(); }
};

}  // namespace hubward::enforce
