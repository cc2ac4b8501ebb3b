// This class runs one tool call. execution.cpp has the steps up to the handler, and
// execution_result.cpp those after it.
#pragma once

#include <atomic>
#include <optional>

#include "tools/output/lockdown.hpp"
#include "tools/pipeline/content_findings.hpp"
#include "tools/pipeline/request_checker.hpp"
#include "tools/pipeline/tool_runner.hpp"

namespace hubward::api {

class SourceCollector;

class ToolExecution {
 public:
  ToolExecution(const ToolRunner& gate, const Tool& tool, const ToolRequest& call);

  ToolResult go();
  /// The request that holds the call, if nobody has answered it.
  [[nodiscard]] const enforce::ApprovalRequest* waiting() const;
  /// Whether the log has a line that waits for this call's outcome.
  [[nodiscard]] bool has_begun_to_write() const { return !receipt_.open_writes.empty(); }
  /// Tells the enforcer how the call has ended.
  void report(const ToolResult& answer);

 private:
  Result<ToolResult> attempt();
  Result<ToolResult> carry_out(const Prepared& prepared, const Tool::Handler& way);
  Context context(github::Access access);
  [[nodiscard]] Notify paced(const Notify& progress) const;

  [[nodiscard]] enforce::Request request_for(policy::Actions actions) const;
  /// Adds what the arguments and the caller's checkout say, and checks that the places exist.
  Result<> complete(policy::Actions& actions);
  /// Returns whether the enforcer allows it. If not, `stopped_` has its answer.
  bool authorize(const CallPlan& intent);
  /// Has the enforcer deny the objections, if its rules do so whatever else the call does.
  bool is_denied_outright(std::string_view repository);
  /// For the workspace, which has to break git off if the answer is no.
  Result<> consent_to(CallPlan intent);
  [[nodiscard]] std::string undoing() const;

  void record_undo(Reply& reply);
  Result<> check_lockdown(const policy::Actions& actions);
  Result<ToolResult> present(Reply reply, const Tool::Handler& way, const policy::Actions& actions);
  ToolResult present_failure(const Error& error, std::string_view output = {});
  [[nodiscard]] ToolResult present_stop() const;
  [[nodiscard]] ToolResult present_held(const enforce::ApprovalRequest& request) const;
  Result<> label(SourceCollector& source_collector, bool has_failed);

  const ToolRunner& gate_;
  const RunnerServices& services_;
  const Tool& tool_;
  const ToolRequest& call_;
  Deadline deadline_;
  Notify progress_;
  RepoInfoFetcher repo_fetcher_;
  RequestChecker request_checker_;
  Lockdown lockdown_;
  /// The caller is not shown what the write recorder reads, so those places must not label it.
  RequestChecker undo_request_checker_;
  undo::WriteRecorder write_recorder_;
  enforce::Session session_;
  ContentFindings objections_;

  CheckedArguments arguments_;
  /// The call in brief, and where it acts; both redacted.
  std::string brief_;
  std::string place_;
  UndoInfo undo_info_;
  enforce::Receipt receipt_;
  /// The enforcer's answer, once it is `Pending` or `Denied`.
  std::optional<enforce::Authorization> stopped_;
  enforce::Outcome outcome_;
  /// Whether GitHub has accepted any write of this call's.
  std::atomic<bool> has_written_ = false;
};

}  // namespace hubward::api
