// An entry point passes a `Request` to the enforcer. Only `actions` is required.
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
#include "enforce/inspection.hpp"
#include "enforce/policy/rule.hpp"

namespace hubward::enforce {

struct Receipt;

/// A subject describes a request for an approval prompt.
struct ApprovalSubject {
  /// The text is a tool's name or a command.
  std::string text;
  /// A command runs in this checkout, or else in this folder. It is "" for a tool.
  std::string folder;
  /// The identity distinguishes this call from every other.
  std::string identity;
  /// Returns what would happen. That may need GitHub, so it is called only for a new request.
  std::function<std::string()> details = [] { return std::string(); };
  /// For a tool, the note says whether and how far the call can be undone.
  std::string undo_note;
  /// The call sends this beside its actions' text, such as the content of files.
  std::string extra_content;
};

/// The channel determines who prompts the user for approval.
enum class PromptChannel : std::uint8_t {
  queue,  ///< The request waits in hubward's queue.
  agent,  ///< The agent prompts too, and acts on a yes without calling hubward again.
  none,   ///< Whatever needs approval is denied.
};

/// Holds the result of the checkpoint before a command.
struct SavedWork {
  std::string id;
  /// The command has to be logged even if no rule matches.
  bool must_be_logged = false;
  /// The error says why work that the command is known to discard could not be saved.
  std::optional<Error> loss;
};

struct Request {
  policy::Actions actions;
  /// These actions have the effect `work_in`. No rule sees them, but they label the session.
  policy::Actions checkouts;

  /// The tool is hubward's or the agent's.
  std::string_view tool;
  /// The text is a shell command, into which the actions' spans point, or a call's summary.
  std::string_view text;
  /// A shell command runs in this directory. It is empty for any other request.
  Path directory;
  policy::Set<policy::Trigger> triggers = policy::before_acting;
  /// The gateway relays the reply unread, so what the request reads is labelled and filtered
  /// before.
  bool is_relayed = false;
  /// Rules and the bypass see this environment.
  const Environment& environment;

  /// Looks up a repository, and may ask GitHub. Without it, the enforcer uses only its cache.
  Lookup look_up;
  /// Brings the cache up to date for these repositories. It is slow, so it is called only if a
  /// write could expose private data, and the cache cannot tell.
  std::function<void(const std::vector<std::string>& repositories)> refresh;

  Inspect inspect;

  PromptChannel prompt_channel = PromptChannel::queue;
  /// The enforcer calls this only if a rule asks, and passes the derived actions too.
  std::function<ApprovalSubject(const policy::Actions&)> make_subject;
  /// The user has to type this text to approve. No rule or grant can replace that.
  std::string confirmation_text;
  /// Returns a command to suggest in place of one that the rule refuses, or "".
  std::function<std::string_view(const policy::Rule&)> suggest;

  /// Takes a checkpoint before a command, unless the command is denied.
  std::function<SavedWork()> save_work;
  /// Returns whether the agent will report how this write of a command ended.
  std::function<bool(const policy::Action&)> will_report;
  /// The clearance is what an earlier entry point decided for the same command.
  std::optional<Clearance> clearance;
  /// A call that comes back with more actions passes its receipt so far.
  const Receipt* earlier = nullptr;

  [[nodiscard]] bool is_command() const { return !directory.empty(); }
};

}  // namespace hubward::enforce
