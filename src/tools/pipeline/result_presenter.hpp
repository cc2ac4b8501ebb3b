// This class turns the outcome of one tool call into what the caller sees. It also filters the
// result, and labels the caller with each private source.
#pragma once

#include <string>
#include <vector>

#include "tools/pipeline/call_scope.hpp"
#include "tools/pipeline/content_findings.hpp"

namespace hubward::api {

class SourceCollector;

class ResultPresenter {
 public:
  explicit ResultPresenter(CallScope& call) : call_(call) {}

  /// Fails before a read if lockdown would withhold the whole result.
  Result<> check_lockdown(const policy::Actions& actions);

  Result<ToolResult> present(Reply reply, const Tool::Handler& handler,
                             const policy::Actions& actions, const Json& arguments);
  ToolResult present_failure(const Error& error, std::string_view output = {});
  /// `refusal` is `Pending` or `Denied`.
  [[nodiscard]] ToolResult present_refusal(const enforce::Authorization& refusal,
                                           const ContentFindings& findings) const;

  [[nodiscard]] const std::vector<std::string>& private_sources() const { return private_sources_; }

 private:
  [[nodiscard]] ToolResult present_held(const enforce::ApprovalRequest& request) const;
  Result<> label_caller(SourceCollector& source_collector, bool has_failed);

  CallScope& call_;
  std::vector<std::string> private_sources_;
};

}  // namespace hubward::api
