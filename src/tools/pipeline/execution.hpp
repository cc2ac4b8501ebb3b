// This class takes one tool call through its steps, in order.
#pragma once

#include <atomic>

#include "tools/pipeline/call_authorizer.hpp"
#include "tools/pipeline/call_journal.hpp"
#include "tools/pipeline/result_presenter.hpp"

namespace hubward::api {

class ToolExecution {
 public:
  ToolExecution(const config::Runtime& runtime, const enforce::Enforcer& enforcer, const Tool& tool,
                const ToolRequest& request)
      : call_(runtime, enforcer, tool, request) {}

  ToolResult run();
  /// Tells the enforcer how the call has ended.
  Result<> report(const ToolResult& result);

  [[nodiscard]] const CallAuthorizer& authorizer() const { return authorizer_; }

 private:
  /// If the enforcer refuses, the steps end with an error, and `run` presents the refusal instead.
  Result<ToolResult> run_steps();
  Result<> validate_arguments();
  Result<PreparedCall> prepare(const Tool::Handler& handler);
  Result<> deny_findings_early(std::string_view repository);
  Result<> authorize(CallPlan plan);
  Result<> require_authorization(const CallPlan& plan);
  Result<ToolResult> run_handler(const PreparedCall& prepared, const Tool::Handler& handler);
  ToolResult present_failure(const Error& error, std::string_view output = {});
  Context context(github::Access access);

  CallScope call_;
  CallAuthorizer authorizer_{call_};
  CallJournal journal_{call_};
  ResultPresenter presenter_{call_};
  ContentFindings findings_{call_.tool, call_.runtime.redactor};
  Environment child_environment_ = call_.runtime.environment.for_child({});
  CheckedArguments arguments_;
  enforce::Outcome outcome_;
  /// This flag is set once GitHub has accepted one of the call's writes.
  std::atomic<bool> has_written_ = false;
  std::atomic<bool> has_gaps_ = false;
};

}  // namespace hubward::api
