// The enforcer is the one place that applies rules, data flow, approvals, rate caps and the audit
// log. An entry point turns its input into a `Request`, and the `Authorization` into its answer.
#pragma once

#include <string>
#include <vector>

#include "enforce/agent_activity.hpp"
#include "enforce/approvals/approvals.hpp"
#include "enforce/approvals/gateway_clearances.hpp"
#include "enforce/approvals/hook_tickets.hpp"
#include "enforce/approvals/notifier.hpp"
#include "enforce/audit_trail.hpp"
#include "enforce/authorization.hpp"
#include "enforce/evaluation.hpp"
#include "enforce/policy/rate_cap.hpp"

namespace hubward::enforce {

policy::RepoFilter repo_filter_of(const config::Settings& settings);
policy::RepoFilter write_filter_of(const config::Settings& settings);

/// The scope separates one caller of a shared server from the others.
struct TenantScope {
  /// The caller has its own approvals, grants and rate caps. In local use the caller is anonymous,
  /// and these are shared.
  Caller caller;
  /// This allow-list applies in addition, unless it is empty.
  config::Names repositories;
  /// These sites count as named by the user, as the one of an agent's model does.
  config::Names sites;
  /// The caller may not change anything on GitHub.
  bool is_read_only = false;
  /// If this store is set, repository metadata is cached there instead of in the main store.
  store::Store* repo_info = nullptr;
};

/// An enforcer is cheap to construct, and may be used from several threads at once.
class Enforcer {
 public:
  Enforcer(Storage storage, const config::Settings& settings, const RuleSet& rule_set,
           const Redactor& redactor, Path audit_file, TenantScope tenant = {});
  Enforcer(const Enforcer&) = delete;
  Enforcer& operator=(const Enforcer&) = delete;
  ~Enforcer() = default;

  /// Returns a copy that uses other settings and rules.
  [[nodiscard]] Enforcer with_settings(const config::Settings& settings,
                                       const RuleSet& rule_set) const;

  /// Decides on what is about to happen. It records what the request reads, and queues it for
  /// approval or uses up its approval. A write is counted and logged before it is made, so neither
  /// a race nor a crash gets one past a cap or the log. A command is logged here, a call by
  /// `report`.
  [[nodiscard]] Authorization authorize(const Session& session, const Request& request) const;

  /// Records how a request ended. Fails only if that cannot be logged.
  Result<> report(const Receipt& receipt, const Outcome& outcome) const;
  /// Returns a receipt for a call that may end before it reaches `authorize`.
  [[nodiscard]] Receipt receipt_for(const Session& session, const Request& request) const;

  /// Returns the rules' verdict. Changes nothing, and ignores approvals and rate caps.
  Result<policy::Verdict> evaluate(const Session& session, const Request& request) const;
  /// Returns the grants by which a request that rules ask about would pass, or none if it would
  /// wait.
  Result<std::vector<Grant>> grants_for(const Session& session, const Request& request) const;
  /// Logs a verdict that is only advice, unless it is a plain allow.
  Result<> log_advice(const Session& session, const Request& request,
                      const policy::Verdict& verdict) const;
  /// Logs that a command has changed a checkout, with its id for an undo.
  Result<> log_change(const Session& session, const Request& request, std::string id) const;

  [[nodiscard]] store::Time now() const { return storage_.now(); }
  [[nodiscard]] const RepoInfoCache& repo_info() const { return repo_info_; }
  [[nodiscard]] const Labels& labels() const { return labels_; }
  [[nodiscard]] const Approvals& approvals() const { return approvals_; }
  [[nodiscard]] const Storage& storage() const { return storage_; }
  [[nodiscard]] HookTickets tickets() const { return HookTickets(storage_); }
  [[nodiscard]] AgentActivity activity() const { return AgentActivity(storage_); }
  [[nodiscard]] GatewayClearances clearances() const { return GatewayClearances(storage_); }
  [[nodiscard]] const policy::RepoFilter& repo_filter() const { return repo_filter_; }
  [[nodiscard]] const policy::SiteFilter& site_filter() const { return site_filter_; }

 private:
  class Procedure;

  [[nodiscard]] policy::Verdict verdict_for(const Evaluation& evaluation,
                                            const Request& request) const;
  void refund(const std::vector<Reservation>& reservations) const;

  Storage storage_;
  TenantScope tenant_;
  Storage repo_info_storage_;
  const Redactor& redactor_;
  policy::RepoFilter repo_filter_;
  policy::RepoFilter write_filter_;
  policy::SiteFilter site_filter_;
  policy::Rates rates_;
  RepoInfoCache repo_info_;
  Labels labels_{storage_, repo_info_};
  Evaluator evaluator_;
  Approvals approvals_;
  AuditTrail audit_;
  Notifier notifier_;
};

}  // namespace hubward::enforce
