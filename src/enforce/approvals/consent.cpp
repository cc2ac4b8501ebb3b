#include "enforce/approvals/consent.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/approvals/reasons.hpp"

namespace hubward::enforce {
namespace {

/// An answer covers only the reasons that were shown. A new reason needs a new answer.
bool shows_all(const ApprovalRequest& request, const std::vector<ApprovalReason>& reasons) {
  return std::ranges::all_of(reasons, [&](const ApprovalReason& reason) {
    return std::ranges::count(request.reasons, reason.key, &ApprovalReason::key) > 0;
  });
}

bool is_asked_by(const ApprovalRequest& request, const std::vector<std::string>& ids) {
  return std::ranges::any_of(request.askers(), [&](const Caller& asker) {
    return std::ranges::count(ids, asker.session_id()) > 0;
  });
}

std::string digest_of(const ApprovalSubject& subject, const Caller& tenant) {
  return sha256_hex(
      to_text(Json::array({subject.text, subject.folder, sha256_hex(subject.identity)})) +
      tenant.id);
}

void restrict_grants(ApprovalReason& reason, const Request& request, const Caller& tenant) {
  if (!request.confirmation_text.empty()) reason.kind_scope = {};
  if (reason.kind_scope.key.empty() || tenant.id.empty()) return;
  reason.kind_scope.key += tenant.id;
  reason.kind_scope.description += ", for " + tenant.name;
}

}  // namespace

Result<Consent> ConsentChecker::check(const Session& session, const Request& request,
                                      const Evaluation& evaluation) const {
  std::vector<policy::RuleMatch> questions = evaluation.policy_result.questions;
  std::string approver;
  if (const std::optional<Clearance>& clearance = request.clearance) {
    std::erase_if(questions,
                  [&](const policy::RuleMatch& match) { return clearance->covers(*match.action); });
    approver = clearance->approver;
  }
  const ApprovalSubject subject = request.make_subject
                                      ? request.make_subject(evaluation.actions)
                                      : ApprovalSubject{.text = std::string(request.tool),
                                                        .identity = std::string(request.text)};
  const std::string digest = digest_of(subject, tenant);
  std::optional<ApprovalRequest> earlier = TRY(approvals.find(digest));
  if (earlier && earlier->status == Status::rejected) return Consent{std::move(earlier)};

  const Caller& caller = session.caller();
  const std::vector<std::string> ids = TRY(evaluator.labels.ids_of(caller));
  std::vector<ApprovalReason> ungranted;
  for (ApprovalReason& reason :
       reasons_of(questions, subject, evaluator.repo_info, evaluator.redactor)) {
    restrict_grants(reason, request, tenant);
    if (const std::optional<Grant> grant = TRY(approvals.grant_for(reason, ids))) {
      approver = "grant " + grant->id;
    } else {
      ungranted.push_back(std::move(reason));
    }
  }
  if (ungranted.empty()) return Consent{.approver = std::move(approver)};

  const bool is_repeated = earlier && shows_all(*earlier, ungranted);
  if (is_repeated && earlier->status == Status::waiting) {
    if (is_asked_by(*earlier, ids)) return Consent{std::move(earlier)};
    std::optional<ApprovalRequest> joined = TRY(approvals.add_asker(*earlier, caller));
    return joined ? Consent{std::move(joined)} : check(session, request, evaluation);
  }
  if (is_repeated && (!earlier->is_for_askers_only || is_asked_by(*earlier, ids))) {
    return Consent{earlier, earlier->approver};
  }
  if (is_repeated) {
    return fail(ErrorKind::refused, "the user has approved this only for another agent",
                "Ask the user again once that agent has used the approval.");
  }
  ApprovalRequest fresh =
      request_for(evaluation, subject, std::move(ungranted), evaluator.redactor);
  fresh.digest = digest;
  fresh.confirmation_text = request.confirmation_text;
  fresh.caller = caller;
  quote_overlaps(fresh, evaluation, subject, evaluator.labels, evaluator.redactor);
  const ApprovalRequest queued = TRY(approvals.enqueue(std::move(fresh), earlier));
  // Another process may have been first, and its request may even have its answer by now.
  const bool is_ours = queued.status == Status::waiting && is_asked_by(queued, ids);
  return is_ours ? Consent{queued} : check(session, request, evaluation);
}

}  // namespace hubward::enforce
