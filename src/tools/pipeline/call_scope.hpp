#pragma once

#include "base/config/runtime.hpp"
#include "tools/api/tool.hpp"
#include "tools/output/lockdown.hpp"
#include "tools/output/renderer.hpp"
#include "tools/pipeline/request_checker.hpp"
#include "tools/pipeline/tool_request.hpp"

namespace hubward::api {

/// The steps of one tool call share these objects, which last as long as the call.
struct CallScope {
  CallScope(const config::Runtime& runtime, const enforce::Enforcer& enforcer, const Tool& tool,
            const ToolRequest& request);

  /// Makes a client whose every request goes through `checker`.
  [[nodiscard]] github::Api api(github::Access access, RequestChecker& checker) const;

  const config::Runtime& runtime;
  const enforce::Enforcer& enforcer;
  const Tool& tool;
  const ToolRequest& request;
  OutputRenderer renderer;
  Deadline deadline;
  /// Progress reports are sanitized and rate-limited.
  Notify progress;
  RepoInfoFetcher repo_fetcher;
  RequestChecker request_checker;
  Lockdown lockdown;
};

}  // namespace hubward::api
