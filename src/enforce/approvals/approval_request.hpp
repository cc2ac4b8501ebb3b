// A call or a command that waits for a person.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// What a grant would let pass from then on.
struct GrantScope {
  /// "" if there is no such scope.
  std::string key;
  /// Such as "merge on o/r". It is redacted, and on one line.
  std::string wording;
};

/// One reason to hold it.
struct ApprovalReason {
  /// The same reason has the same key when the call is repeated.
  std::string key;
  std::string rule;
  /// For the person, and for the agent.
  std::string reason;
  std::string advice;
  /// Where a leak's data is from, and what the write repeats of it.
  std::string source;
  std::vector<std::string> quotes;
  /// Whether there was text on both sides, so that having no quotes says something.
  bool is_compared = false;
  /// That kind of action on that repository, or that source and destination.
  GrantScope of_kind;
  /// That command in that project.
  GrantScope of_command;
  /// The administrator's rule, which the user's settings cannot change.
  bool is_managed = false;
  /// A grant is for the kind even if the person does not ask for that.
  bool is_granted_by_kind = false;
};

enum class Status : std::uint8_t { waiting, approved, rejected };

struct ApprovalRequest {
  /// The agent is told it, so knowing it proves nothing.
  std::string id;
  /// Of the exact call.
  std::string digest;
  /// Only the MCP client gets it, and hands it back with the person's answer.
  std::string ticket;
  /// Who asked first, and who else has made the same call while it waited.
  Caller caller;
  std::vector<Caller> later_callers;
  /// A tool's name or a command, and where it acts. Like `details` and the quotes, they are
  /// redacted.
  std::string subject;
  std::string target;
  bool is_command = false;
  /// What would happen.
  std::string details;
  std::vector<ApprovalReason> holds;
  /// What a person has to type to approve it, or "".
  std::string to_be_typed;
  /// Whether and how far it can be undone, in our own words; or "".
  std::string undoing;
  Status status = Status::waiting;
  std::string approver;
  store::Time time;
  store::Time expiry;
  /// The person's approval is for those who asked, and for nobody else who makes the same call.
  bool is_for_askers_only = false;

  [[nodiscard]] std::vector<Caller> askers() const;
};

std::string stored_form(const ApprovalRequest& request);
ApprovalRequest request_from(std::string_view stored);

}  // namespace hubward::enforce
