#include "enforce/approvals/approval_service.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "enforce/approvals/prompts.hpp"
#include "store/audit/log.hpp"

namespace hubward::enforce {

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

Result<std::vector<ApprovalRequest>> ApprovalService::waiting() const {
  std::vector<ApprovalRequest> requests = TRY(approvals.requests());
  std::erase_if(requests,
                [](const ApprovalRequest& request) { return request.status != Status::waiting; });
  return requests;
}

Result<std::vector<Grant>> ApprovalService::answer(const ApprovalRequest& shown,
                                                   ApprovalResponse answer) const {
  for (const Caller& asker : shown.askers()) TRY(refuse_if_run_by(asker, ancestors));
  answer.approver = approver;
  std::vector<Grant> grants = TRY(approvals.answer(shown, answer));
  log(answer.approves ? "approve" : "reject", title_of(shown), shown.id);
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
      store::append_to_audit_log(audit_file, {.time = std::chrono::system_clock::now(),
                                              .caller = "person",
                                              .command = fmt::format("{} {}", verb, what),
                                              .request = std::move(request),
                                              .approver = approver,
                                              .outcome = "done"});
  if (!logged) warn(logged.error().text());
}

}  // namespace hubward::enforce
