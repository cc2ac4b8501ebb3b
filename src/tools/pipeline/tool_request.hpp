#pragma once

#include <functional>
#include <stop_token>

#include "tools/api/context.hpp"

namespace hubward::api {

/// This callback puts a request to the user, and returns whether it has been answered.
using AskUser = std::function<bool(const enforce::ApprovalRequest&)>;

struct ToolRequest {
  const enforce::Caller& caller;
  github::Client& client;
  CloneRegistry* clones = nullptr;
  /// A remote caller has neither a workspace nor a directory.
  Workspace* workspace = nullptr;
  Path directory;
  const Json& arguments;
  std::stop_token cancellation;
  Notify progress = ignore_progress;
  AskUser ask;
  /// Nobody here could undo a write that was made with the caller's own token.
  bool keeps_journal = true;
};

}  // namespace hubward::api
