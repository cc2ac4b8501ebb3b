// These types are the enforcer's answer to a request, and the outcome that is reported back.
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

/// These stand in for a rule where a rate cap or a storage error stops a request.
inline constexpr std::string_view rate_cap_rule = "rate-cap";
inline constexpr std::string_view storage_error_rule = "state";

/// `Allowed`, `Pending` and `Denied` share these members.
struct AuthorizationInfo {
  /// The verdict's messages are redacted.
  policy::Verdict verdict;
  /// A rule asks for approval of these actions.
  policy::Actions questions;
  /// The entry point passes the receipt to `Enforcer::report`, with the outcome.
  Receipt receipt;
  /// These errors occurred along the way, and did not change the answer.
  std::vector<Error> problems;
  /// The log already has the command's writes or its undo id, so `log_change` is not needed.
  bool is_logged_for_undo = false;
  /// A merge is approved only for this head, unless it is "".
  std::string pinned_head;
};

/// The request may proceed. If a rule asks, the user has approved.
struct Allowed : AuthorizationInfo {};

/// The request waits for the user's approval.
struct Pending : AuthorizationInfo {
  /// The request is absent only if the agent prompts the user itself and the queue is unwritable.
  std::optional<ApprovalRequest> request;
};

struct Denied : AuthorizationInfo {
  /// This is set if the reason is that the user rejected the request.
  std::optional<ApprovalRequest> rejected;
  /// This is set if the reason is a rate cap or a storage error. With neither set, a rule denies.
  std::optional<Error> error;
};

using Authorization = std::variant<Allowed, Pending, Denied>;

inline const AuthorizationInfo& info_of(const Authorization& authorization) {
  return *std::visit([](const AuthorizationInfo& one) { return &one; }, authorization);
}

/// An outcome says how a request ended.
struct Outcome {
  enum class Kind : std::uint8_t { unknown, done, failed, uncertain, refused, held };

  Kind kind = Kind::unknown;
  /// The error is redacted.
  std::string error;
  /// The rate caps are refunded only if it is certain that nothing was written.
  bool wrote_nothing = false;
  /// The request read these private sources.
  std::vector<std::string> sources;
  /// This rule stopped the request midway. "" stands for a check that no rule can override.
  std::optional<std::string> denied_by;
  /// The wrapper has logged the command's runs of gh.
  bool is_gh_logged = false;
  /// These redacted texts name what a write has made or changed, and say where to see it.
  std::string title;
  std::string link;
};

}  // namespace hubward::enforce
