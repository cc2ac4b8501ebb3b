#include "enforce/approvals/approval_service.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "enforce/approvals/prompts.hpp"
#include "store/audit/log.hpp"

namespace hubward::enforce {
namespace {

Result<> log_as_user(const Path& audit_file, std::string command, std::string request,
                     std::string approver) {
  return store::append_to_audit_log(audit_file, {.time = std::chrono::system_clock::now(),
                                                 .caller = std::string(user_caller),
                                                 .command = std::move(command),
                                                 .request = std::move(request),
                                                 .approver = std::move(approver),
                                                 .outcome = "done"});
}

}  // namespace

Result<> log_answer(const Path& audit_file, const ApprovalRequest& request,
                    const ApprovalResponse& answer) {
  return log_as_user(
      audit_file, fmt::format("{} {}", answer.approves ? "approve" : "reject", title_of(request)),
      request.id, answer.approver);
}

Result<> refuse_if_run_by(const Caller& agent, const std::vector<Caller>& ancestors) {
  const auto found = std::ranges::find_if(ancestors, [&](const Caller& ancestor) {
    return ancestor.is_run || (agent.is_agent() && ancestor.id == agent.id);
  });
  if (found == ancestors.end()) return {};
  return fail(ErrorKind::refused,
              fmt::format("only the user may run this, but it was started from within {}",
                          found->display_name()),
              "Run it in a terminal of your own.");
}

Result<> ApprovalService::check_current(const ApprovalRequest& request) const {
  const std::string reason = request.pull && why_outdated ? why_outdated(*request.pull) : "";
  if (reason.empty()) return {};
  TRY(approvals.remove(request));
  return fail(ErrorKind::not_found,
              fmt::format("request {} is outdated, since {}", request.id, reason),
              "If the agent still wants to merge, it will ask again.");
}

Result<> ApprovalService::remove_outdated() const {
  std::vector<ApprovalRequest> merges = TRY(waiting());
  std::erase_if(merges, [](const ApprovalRequest& request) { return !request.pull; });
  for_each_in_parallel(
      merges, [this](const ApprovalRequest& request) { std::ignore = check_current(request); });
  return {};
}

Result<> ApprovalService::dismiss(const ApprovalRequest& request) const {
  for (const Caller& asker : request.askers()) TRY(refuse_if_run_by(asker, ancestors));
  if (TRY(approvals.remove(request))) log("dismiss", title_of(request), request.id);
  return {};
}

Result<> ApprovalService::change_expiry(Grant grant, store::Time expiry) const {
  grant.expiry = expiry;
  TRY(approvals.put(grant));
  log("change grant", fmt::format("{}: {}", grant.id, grant.scope.description));
  return {};
}

Result<std::vector<ApprovalRequest>> ApprovalService::waiting() const {
  std::vector<ApprovalRequest> requests = TRY(approvals.requests());
  std::erase_if(requests,
                [](const ApprovalRequest& request) { return request.status != Status::waiting; });
  return requests;
}

Result<std::vector<Grant>> ApprovalService::answer(const ApprovalRequest& shown,
                                                   ApprovalResponse answer) const {
  for (const Caller& asker : shown.askers()) TRY(refuse_if_run_by(asker, ancestors));
  if (answer.approves) TRY(check_current(shown));
  answer.approver = approver;
  std::vector<Grant> grants = TRY(approvals.answer(shown, answer));
  if (const Result<> logged = log_answer(audit_file, shown, answer); !logged)
    warn(logged.error().text());
  return grants;
}

Result<std::optional<Grant>> ApprovalService::end_grant(std::string_view id) const {
  for (Grant& grant : TRY(approvals.grants())) {
    if (!equal_ignoring_case(grant.id, trim(id))) continue;
    TRY(approvals.revoke(grant));
    log("end grant", fmt::format("{}: {}", grant.id, grant.scope.description));
    return std::move(grant);
  }
  return std::nullopt;
}

void ApprovalService::log(std::string_view verb, std::string_view what, std::string request) const {
  const Result<> logged =
      log_as_user(audit_file, fmt::format("{} {}", verb, what), std::move(request), approver);
  if (!logged) warn(logged.error().text());
}

}  // namespace hubward::enforce
