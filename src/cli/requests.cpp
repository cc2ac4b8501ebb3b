#include "cli/requests.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/times.hpp"
#include "enforce/approvals/prompts.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::cli {

Result<enforce::ApprovalRequest> find_request(App& app, std::string_view id) {
  for (enforce::ApprovalRequest& request : TRY(TRY(app.enforcer())->approvals().requests())) {
    if (equal_ignoring_case(request.id, trim(id))) return std::move(request);
  }
  return fail(
      ErrorKind::not_found, fmt::format("there is no request {}", abridged(id)),
      fmt::format("It may have expired or been used. `hubward approve` lists those that wait. {}",
                  store::has_shared_store(TRY(app.runtime())->settings)
                      ? "For this machine's own agents, add --state sqlite."
                      : "For a server with --state, give that here too."));
}

Result<> answer_request(App& app, const enforce::ApprovalRequest& request,
                        const enforce::ApprovalResponse& response) {
  const std::vector<enforce::Grant> grants = TRY(TRY(app.approvals())->answer(request, response));
  app.terminal.note(fmt::format("{} {}: {}. {}", response.approves ? "approved" : "rejected",
                                request.id, title_of(request),
                                response.approves ? "The agent can try it again now."
                                                  : "The agent is told so if it tries again."));
  for (const enforce::Grant& grant : grants) {
    app.terminal.note(fmt::format("granted {}: {}. `hubward grants {} --revoke` ends that.",
                                  time_left(grant.expiry), grant.scope.description, grant.id));
  }
  if (response.granted_until && grants.empty()) {
    app.terminal.warn("this call is approved, but such calls cannot be granted in advance.");
  }
  return {};
}

}  // namespace hubward::cli
