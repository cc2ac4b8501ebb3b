// This class asks the enforcer about one tool call, and keeps the decision and the receipt.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/pipeline/call_scope.hpp"

namespace hubward::api {

class CallAuthorizer {
 public:
  /// The user sees these texts if a rule asks.
  struct Prompt {
    std::function<std::string()> details;
    std::string undo_text;
  };

  explicit CallAuthorizer(CallScope& call);

  /// Stores what is known of the call so far, for the audit log in case the call ends early.
  void set_summary(std::string summary, policy::Actions actions = {});
  /// Adds the arguments' text and the caller's checkout, and checks that the repositories exist.
  Result<> complete_actions(policy::Actions& actions, const Json& args) const;
  /// Returns whether the rules deny `actions`, whatever else the call does.
  [[nodiscard]] bool would_deny(policy::Actions actions) const;
  /// Returns whether the call may proceed. If it may not, `refusal` says why.
  bool authorize(const CallPlan& plan, const Json& args, const Prompt& prompt);
  Result<> report(const enforce::Outcome& outcome) const;

  [[nodiscard]] const std::string& summary() const { return summary_; }
  [[nodiscard]] const std::vector<std::string>& nudges() const { return nudges_; }
  /// Returns the enforcer's answer if that was `Pending` or `Denied`, and otherwise null.
  [[nodiscard]] const enforce::Authorization* refusal() const {
    return refusal_ ? &*refusal_ : nullptr;
  }
  [[nodiscard]] const enforce::ApprovalRequest* pending_request() const;
  [[nodiscard]] bool has_started_write() const { return !receipt_.open_writes.empty(); }
  /// The audit log and the journal identify a write by this id.
  [[nodiscard]] const std::string& write_id() const { return receipt_.open_writes.front(); }

 private:
  [[nodiscard]] enforce::Request request_for(policy::Actions actions) const;

  CallScope& call_;
  enforce::Session session_;
  std::string summary_;
  enforce::Receipt receipt_;
  std::vector<std::string> nudges_;
  std::optional<enforce::Authorization> refusal_;
};

}  // namespace hubward::api
