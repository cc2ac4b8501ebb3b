// An approval request is a call or a command that waits for the user.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/caller.hpp"
#include "enforce/inspection.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// A scope is what a grant would allow from then on.
struct GrantScope {
  /// The key is "" if there is no such scope.
  std::string key;
  /// The description, such as "merge on o/r", is redacted and on one line.
  std::string description;
};

struct ApprovalReason {
  /// The same reason has the same key when the call is repeated.
  std::string key;
  std::string rule;
  std::string user_message;
  std::string agent_message;
  /// For a leak, these give the source of the data and the passages that the write repeats.
  std::string source;
  std::vector<std::string> quotes;
  /// Both sides had text to compare, so an absence of quotes is meaningful.
  bool is_compared = false;
  /// This scope covers the kind of action on the repository, or a leak's source and destination.
  GrantScope kind_scope;
  /// If the kind is only a variant, such as re-runs, this scope covers all of the effect.
  GrantScope effect_scope;
  /// This scope covers the exact command in the same checkout.
  GrantScope command_scope;
  /// The rule is the administrator's, so the user's settings cannot change it.
  bool is_managed = false;
  /// A grant uses `kind_scope` even if the user does not ask for that.
  bool is_granted_by_kind = false;
};

enum class Status : std::uint8_t { waiting, approved, rejected };

struct ApprovalRequest {
  /// The agent is told the id, so knowing it proves nothing.
  std::string id;
  /// The digest identifies the exact call.
  std::string digest;
  /// Only the MCP client gets the ticket, and hands it back with the user's answer.
  std::string ticket;
  /// `caller` asked first, and `later_callers` made the same call while it waited.
  Caller caller;
  std::vector<Caller> later_callers;
  /// The subject is a tool's name or a command, and the target is where it acts. Both are redacted,
  /// like `details` and the quotes.
  std::string subject;
  std::string target;
  bool is_command = false;
  /// The details say what would happen.
  std::string details;
  std::vector<ApprovalReason> reasons;
  /// The user has to type this text to approve, unless it is "".
  std::string confirmation_text;
  /// The note says, in hubward's own words, whether and how far it can be undone. It may be "".
  std::string undo_note;
  Status status = Status::waiting;
  std::string approver;
  store::Time time;
  store::Time expiry;
  /// The approval covers those who asked, and nobody else who makes the same call.
  bool is_for_askers_only = false;
  /// A command runs in this checkout or folder.
  std::string folder;
  /// These sentences of hubward's own say what speaks against it, such as a failed check.
  std::vector<std::string> warnings;
  std::string link;
  std::optional<PinnedPull> pull;
  /// A request outdates an earlier one with the same topic, unless that is "".
  std::string topic;
  /// The agent shows a prompt of its own, so the user may be there already.
  bool is_prompted = false;

  [[nodiscard]] std::vector<Caller> askers() const;
  /// Returns whether every agent that asked has exited.
  [[nodiscard]] bool is_orphaned() const;
};

std::string stored_form(const ApprovalRequest& request);
ApprovalRequest request_from(std::string_view stored);

}  // namespace hubward::enforce
