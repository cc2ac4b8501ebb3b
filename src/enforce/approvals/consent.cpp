#include "enforce/approvals/consent.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/approvals/reasons.hpp"

namespace hubward::enforce {
namespace {

/// An answer covers only the reasons that were shown. A new reason needs a new answer.
bool shows_all(const ApprovalRequest& request, const std::vector<ApprovalReason>& holds) {
  return std::ranges::all_of(holds, [&](const ApprovalReason& hold) {
    return std::ranges::count(request.holds, hold.key, &ApprovalReason::key) > 0;
  });
}

bool is_asked_by(const ApprovalRequest& request, const std::vector<std::string>& ids) {
  return std::ranges::any_of(request.askers(), [&](const Caller& asker) {
    return std::ranges::count(ids, asker.session_id()) > 0;
  });
}

std::string digest_of(const ApprovalSubject& proposal, const Caller& tenant) {
  return sha256_hex(
      to_text(Json::array({proposal.subject, proposal.project, sha256_hex(proposal.identity)})) +
      tenant.id);
}

void restrict_grants(ApprovalReason& hold, const Request& request, const Caller& tenant) {
  if (!request.to_be_typed.empty()) hold.of_kind = {};
  if (hold.of_kind.key.empty() || tenant.id.empty()) return;
  hold.of_kind.key += tenant.id;
  hold.of_kind.wording += ", for " + tenant.name;
}

}  // namespace

Result<Consent> ConsentSeeker::seek(const Session& session, const Request& request,
                                    const Evaluation& assessment) const {
  std::vector<policy::RuleMatch> questions = assessment.ruling.questions;
  std::string approver;
  if (const std::optional<Clearance>& clearance = request.clearance) {
    std::erase_if(questions,
                  [&](const policy::RuleMatch& hit) { return clearance->covers(*hit.action); });
    approver = clearance->approver;
  }
  const ApprovalSubject proposal = request.propose
                                       ? request.propose(assessment.actions)
                                       : ApprovalSubject{.subject = std::string(request.tool),
                                                         .identity = std::string(request.text)};
  const std::string digest = digest_of(proposal, tenant);
  std::optional<ApprovalRequest> earlier = TRY(approvals.find(digest));
  if (earlier && earlier->status == Status::rejected) return Consent{std::move(earlier)};

  const Caller& caller = session.caller();
  const std::vector<std::string> ids = TRY(assessor.labels.ids_of(caller));
  std::vector<ApprovalReason> open;
  for (ApprovalReason& hold :
       holds_of(questions, proposal, assessor.repo_info, assessor.redactor)) {
    restrict_grants(hold, request, tenant);
    if (const std::optional<Grant> grant = TRY(approvals.grant_for(hold, ids))) {
      approver = "grant " + grant->id;
    } else {
      open.push_back(std::move(hold));
    }
  }
  if (open.empty()) return Consent{.approver = std::move(approver)};

  const bool is_repeated = earlier && shows_all(*earlier, open);
  if (is_repeated && earlier->status == Status::waiting) {
    if (is_asked_by(*earlier, ids)) return Consent{std::move(earlier)};
    std::optional<ApprovalRequest> joined = TRY(approvals.add_asker(*earlier, caller));
    return joined ? Consent{std::move(joined)} : seek(session, request, assessment);
  }
  if (is_repeated && (!earlier->is_for_askers_only || is_asked_by(*earlier, ids))) {
    return Consent{earlier, earlier->approver};
  }
  if (is_repeated) {
    return fail(ErrorKind::refused, "the user has approved this only for another agent",
                "Ask the user again once that agent has used the approval.");
  }
  ApprovalRequest fresh = request_for(assessment, proposal, std::move(open), assessor.redactor);
  fresh.digest = digest;
  fresh.to_be_typed = request.to_be_typed;
  fresh.caller = caller;
  quote_overlaps(fresh, assessment, proposal, assessor.labels, assessor.redactor);
  const ApprovalRequest filed = TRY(approvals.file(std::move(fresh), earlier));
  // Another process may have been first, and its request may even have its answer by now.
  const bool is_ours = filed.status == Status::waiting && is_asked_by(filed, ids);
  return is_ours ? Consent{filed} : seek(session, request, assessment);
}

}  // namespace hubward::enforce
