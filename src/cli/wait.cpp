#include <fmt/format.h>

#include "base/config/duration.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "store/audit/reader.hpp"

namespace hubward::cli::wait_command {
namespace {

constexpr Duration poll_interval{200};
/// Most agents end a command after two minutes.
constexpr std::string_view default_timeout = "100s";

/// A request that a grant has replaced, or whose approval has been used, is only in the log.
Result<Exit> report_gone(App& app, const std::string& id) {
  bool is_known = false;
  const store::AuditQuery query{
      .matches = [&](const store::AuditEntry& entry) { return entry.request == id; }, .limit = 1};
  TRY(store::read_audit_log(
      TRY(app.folders())->audit_file(), query,
      [&](const store::AuditedCall& /*call*/) {
        is_known = true;
        return Result<>();
      },
      ignore_progress));
  if (!is_known)
    return fail(ErrorKind::not_found, fmt::format("there is no request {}", abridged(id)));
  app.terminal.print(
      fmt::format("Request {} no longer waits. If the call has not run since, repeat it to learn "
                  "whether it is allowed.",
                  id));
  return Exit::done;
}

Result<Exit> run(App& app) {
  const auto timeout = config::parse_duration(app.args.value("--timeout", default_timeout));
  if (!timeout) return fail(ErrorKind::usage, "--timeout takes a duration such as 90s or 8h");
  const std::string id = lowered(trim(app.args.value("ID")));
  const enforce::Approvals& approvals = TRY(app.enforcer())->approvals();
  const std::vector<enforce::ApprovalRequest> requests = TRY(approvals.requests());
  const auto asked = std::ranges::find(requests, id, &enforce::ApprovalRequest::id);
  if (asked == requests.end()) return report_gone(app, id);
  for (const Deadline deadline(*timeout, app.interruption);;) {
    const std::optional<enforce::ApprovalRequest> now = TRY(approvals.find(asked->digest));
    if (!now || now->id != id) return report_gone(app, id);
    if (now->status == enforce::Status::approved) {
      app.terminal.print(
          fmt::format("The user has approved request {}. Repeat exactly the same call.", id));
      return Exit::done;
    }
    if (now->status == enforce::Status::rejected) {
      app.terminal.print(
          fmt::format("The user has rejected request {}. Do not try it another way.", id));
      return Exit::failed;
    }
    if (deadline.sleep(poll_interval)) continue;
    app.terminal.print(
        fmt::format("Request {} still waits. Wait again, or go on with other work.", id));
    return Exit::needs_approval;
  }
}

}  // namespace

Command command() {
  return {.name = "wait",
          .summary = "Wait until the user has answered a request",
          .example = "hubward wait 3f9a1c2e --timeout 10m",
          .options = {{"ID", Arity::operand, "The request's id"},
                      {"--timeout", Arity::value, "How long to wait [100s]"}},
          .run = run,
          .within_run = WithinRun::forwarded};
}

}  // namespace hubward::cli::wait_command
