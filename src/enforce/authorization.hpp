// What the enforcer answers, and what it is told afterwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "enforce/approvals/approval_request.hpp"
#include "enforce/policy/verdict.hpp"
#include "enforce/receipt.hpp"

namespace hubward::enforce {

/// What all three answers hold.
struct Judgement {
  /// What the rules say, in words that are redacted.
  policy::Verdict verdict;
  /// The actions that a rule asks about.
  policy::Actions questions;
  /// It goes back to the enforcer, with the outcome.
  Receipt receipt;
  /// What went wrong on the way, without changing the answer.
  std::vector<Error> problems;
  /// The log has a command's writes, or its id for an undo, so `log_change` would repeat it.
  bool is_logged_for_undo = false;
};

/// It may go ahead. If a rule asks, a person has approved.
struct Allowed : Judgement {};

/// It waits for a person.
struct Pending : Judgement {
  /// Empty only if the host asks by itself, and the queue cannot be written.
  std::optional<ApprovalRequest> request;
};

struct Denied : Judgement {
  /// The request that a person has rejected, if that is why.
  std::optional<ApprovalRequest> rejected;
  /// A rate cap or a fault of the state, if that is why. With neither, a rule denies it.
  std::optional<Error> obstacle;
};

using Authorization = std::variant<Allowed, Pending, Denied>;

inline const Judgement& judgement_in(const Authorization& authorization) {
  return *std::visit([](const Judgement& one) { return &one; }, authorization);
}

/// How a request has ended.
struct Outcome {
  enum class Kind : std::uint8_t { unknown, done, failed, uncertain, refused, held };

  Kind kind = Kind::unknown;
  /// Redacted.
  std::string error;
  /// Only if this is certain does it stop counting against the rate caps.
  bool wrote_nothing = false;
  /// The private sources that it has read.
  std::vector<std::string> sources;
  /// It was stopped on the way: by this rule, or with "" by a check that no rule can lift.
  std::optional<std::string> denied_by;
  /// The wrapper has logged the command's runs of gh.
  bool is_gh_logged = false;
};

}  // namespace hubward::enforce
