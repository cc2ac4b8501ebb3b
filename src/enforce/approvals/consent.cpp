#include "enforce/approvals/consent.hpp"

#include <algorithm>

#include <fmt/format.h>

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

/// A merge is about one head of its pull request.
ApprovalSubject subject_of(const Request& request, const Evaluation& evaluation) {
  ApprovalSubject subject = request.make_subject
                                ? request.make_subject(evaluation.actions)
                                : ApprovalSubject{.text = std::string(request.tool),
                                                  .identity = std::string(request.text)};
  for (const Inspection& inspection : evaluation.inspections) {
    if (inspection.pull)
      subject.identity += to_text(stored_form(*inspection.pull)) + inspection.branch;
  }
  return subject;
}

/// The details cost several requests, so they are fetched only for a new request.
void add_pull_requests(ApprovalRequest& fresh, ApprovalSubject& subject, const Request& request,
                       const Evaluation& evaluation) {
  std::string details;
  std::size_t count = 0;
  for (Inspection inspection : evaluation.inspections) {
    if (!inspection.pull) continue;
    const PinnedPull pull = *inspection.pull;
    if (inspection.details.empty()) {
      inspection = request.inspect({.effect = policy::Effect::merge,
                                    .repository = pull.repository,
                                    .item = std::to_string(pull.number)},
                                   true);
    }
    details += inspection.details + '\n';
    std::ranges::move(inspection.warnings, std::back_inserter(fresh.warnings));
    fresh.link = inspection.link;
    fresh.pull = ++count == 1 ? std::optional(pull) : std::nullopt;
  }
  if (count > 0)
    subject.details = [details, rest = subject.details] { return rest() + '\n' + details; };
}

/// A push is outdated by the same agent's next one to that branch, and a merge by one of a later
/// head.
std::string topic_of(const ApprovalRequest& fresh, const ApprovalSubject& subject,
                     const Evaluation& evaluation) {
  if (fresh.pull)
    return sha256_hex(fmt::format("{}#{}", lowered(fresh.pull->repository), fresh.pull->number));
  std::string pushes;
  for (const policy::Action& action : evaluation.actions) {
    if (action.effect == policy::Effect::push)
      pushes += fmt::format("{} {}\n", action.repository, action.ref);
  }
  return pushes.empty() ? ""
                        : sha256_hex(fmt::format("{}{} {} {}", pushes, fresh.caller.id,
                                                 subject.folder, subject.text));
}

void restrict_grants(ApprovalReason& reason, const Request& request, const Caller& tenant) {
  for (GrantScope* scope : {&reason.kind_scope, &reason.effect_scope}) {
    if (!request.confirmation_text.empty()) *scope = {};
    if (scope->key.empty() || tenant.id.empty()) continue;
    scope->key += tenant.id;
    scope->description += ", for " + tenant.name;
  }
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
  ApprovalSubject subject = subject_of(request, evaluation);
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
  ApprovalRequest fresh;
  add_pull_requests(fresh, subject, request, evaluation);
  describe_request(fresh, evaluation, subject, evaluator.redactor);
  fresh.reasons = std::move(ungranted);
  fresh.digest = digest;
  fresh.confirmation_text = request.confirmation_text;
  fresh.caller = caller;
  fresh.topic = topic_of(fresh, subject, evaluation);
  fresh.is_prompted = request.prompt_channel == PromptChannel::agent;
  quote_overlaps(fresh, evaluation, subject, evaluator.labels, evaluator.redactor);
  const ApprovalRequest queued = TRY(approvals.enqueue(std::move(fresh), earlier));
  // Another process may have been first, and its request may even have its answer by now.
  const bool is_ours = queued.status == Status::waiting && is_asked_by(queued, ids);
  return is_ours ? Consent{.request = queued, .is_new = true} : check(session, request, evaluation);
}

Result<std::vector<Grant>> ConsentChecker::covering_grants(const Session& session,
                                                           const Request& request,
                                                           const Evaluation& evaluation) const {
  const std::vector<std::string> ids = TRY(evaluator.labels.ids_of(session.caller()));
  std::vector<Grant> grants;
  for (const ApprovalReason& reason :
       reasons_of(evaluation.policy_result.questions, subject_of(request, evaluation),
                  evaluator.repo_info, evaluator.redactor)) {
    std::optional<Grant> grant = TRY(approvals.grant_for(reason, ids));
    if (!grant) return std::vector<Grant>();
    grants.push_back(*std::move(grant));
  }
  return grants;
}

}  // namespace hubward::enforce
