#include "cli/operator_context.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/approvals/prompts.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::cli {

Result<enforce::ApprovalRequest> OperatorContext::request(std::string_view id) const {
  for (enforce::ApprovalRequest& request : TRY(enforcer.approvals().requests())) {
    if (equal_ignoring_case(request.id, trim(id))) return std::move(request);
  }
  return fail(
      ErrorKind::not_found, fmt::format("there is no request {}", abridged(id)),
      fmt::format("It may have expired or been used. `hubward approve` lists those that wait. {}",
                  team::has_shared_store(settings)
                      ? "For this machine's own agents, add --state sqlite."
                      : "For a server with --state, give that here too."));
}

Result<> OperatorContext::answer(const enforce::ApprovalRequest& request,
                                 const enforce::ApprovalResponse& answer) const {
  const std::vector<enforce::Grant> grants = TRY(approval_service.answer(request, answer));
  Terminal& terminal = invocation.terminal;
  terminal.note(fmt::format("{} {}: {}. {}", answer.approves ? "approved" : "rejected", request.id,
                            title_of(request),
                            answer.approves ? "The agent can try it again now."
                                            : "The agent is told so if it tries again."));
  for (const enforce::Grant& grant : grants) {
    terminal.note(fmt::format("granted {}: {}. `hubward reject {}` ends that.",
                              how_long(grant.expiry), grant.scope.wording, grant.id));
  }
  if (answer.granted_until && grants.empty()) {
    terminal.warn("this one call is approved, but nothing like it can be granted beforehand.");
  }
  return {};
}

std::string OperatorContext::how_long(store::Time expiry) const {
  return expiry == store::never ? "for good"
                                : "for another " + format_duration(expiry - enforcer.now());
}

Result<Exit> with_operator_context(
    const Invocation& invocation, const std::function<Result<Exit>(const OperatorContext&)>& work) {
  const config::Folders folders = TRY(config::Folders::locate(invocation.environment));
  const config::Settings settings =
      TRY(config::load_settings(folders, invocation.environment, invocation.words.settings));
  const auto store = TRY(team::open_store(settings, folders, invocation.redactor));
  const enforce::RuleSet no_rules;
  const enforce::Enforcer enforcer({*store}, settings, no_rules, invocation.redactor,
                                   folders.audit_file());
  const enforce::ApprovalService approval_service{
      enforcer.approvals(), folders.audit_file(), "terminal",
      std::bind_front(&Terminal::warn, &invocation.terminal)};
  const auto local =
      team::has_shared_store(settings) ? store::sqlite_store(folders.state_file()) : nullptr;
  const undo::Journal shared(enforcer.storage(), settings.undo_lifetime);
  const undo::Journal journal = local ? shared.joined_with(*local) : shared;
  return work({invocation, folders, settings, *store, enforcer, approval_service, journal});
}

}  // namespace hubward::cli
