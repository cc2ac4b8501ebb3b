// Every tool call takes this one path: check, prepare, authorize, run, journal, label, present.
#pragma once

#include <string_view>

#include "base/config/runtime.hpp"
#include "tools/api/tool.hpp"
#include "tools/output/renderer.hpp"
#include "tools/pipeline/tool_request.hpp"

namespace hubward::api {

/// A runner is cheap to make, and several threads may use one at once.
class ToolRunner {
 public:
  ToolRunner(config::Runtime runtime, const enforce::Enforcer& enforcer)
      : runtime_(std::move(runtime)), enforcer_(enforcer) {}

  /// Never fails or throws, since a failure is a result too.
  [[nodiscard]] ToolResult run(const Tool& tool, const ToolRequest& request) const;

  /// Logs a call that cannot be made, such as that of a tool which is not enabled.
  ToolResult reject(std::string_view name, const enforce::Caller& caller,
                    const Error& reason) const;

 private:
  void warn_if_failed(const Result<>& logged) const;

  config::Runtime runtime_;
  const enforce::Enforcer& enforcer_;
};

}  // namespace hubward::api
