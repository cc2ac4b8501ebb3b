#include "tools/pipeline/tool_runner.hpp"

#include "tools/pipeline/execution.hpp"

namespace hubward::api {
namespace {

/// A retry after an approval may find that the head has moved, or that another hook has changed.
constexpr int max_questions = 3;

}  // namespace

ToolResult ToolRunner::run(const Tool& tool, const ToolRequest& request) const {
  // The call restarts after an answer, so what it does is checked against what the user saw.
  for (int questions = 0;; ++questions) {
    ToolExecution execution(runtime_, enforcer_, tool, request);
    ToolResult result = execution.run();
    const enforce::ApprovalRequest* pending = execution.authorizer().pending_request();
    const bool is_answered = pending != nullptr && request.ask_user && questions < max_questions &&
                             request.ask_user(*pending);
    if (!is_answered || execution.authorizer().has_started_write()) {
      warn_if_failed(execution.report(result));
    }
    if (!is_answered) return result;
  }
}

ToolResult ToolRunner::reject(std::string_view name, const enforce::Caller& caller,
                              const Error& reason) const {
  const OutputRenderer renderer(runtime_.redactor,
                                static_cast<std::size_t>(runtime_.settings.result_bytes));
  const std::string tool = renderer.sanitize_line(name);
  const enforce::Receipt receipt = enforcer_.receipt_for(
      enforce::Session(caller), {.tool = tool, .environment = runtime_.environment});
  warn_if_failed(enforcer_.report(receipt, {.kind = enforce::Outcome::Kind::refused,
                                            .error = renderer.sanitize_line(reason.text()),
                                            .denied_by = ""}));
  return renderer.present(reason);
}

void ToolRunner::warn_if_failed(const Result<>& logged) const {
  if (logged) return;
  runtime_.warn("calls are missing from the audit log, and writes are refused: " +
                logged.error().text());
}

}  // namespace hubward::api
