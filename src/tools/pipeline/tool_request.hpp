#pragma once

#include <functional>
#include <stop_token>

#include "tools/api/context.hpp"

namespace hubward::api {

/// This callback shows an approval request to the user, and returns whether the user answered.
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
  AskUser ask_user;
  /// This flag is false if the caller uses its own token, since hubward could not undo its writes.
  bool keeps_journal = true;
  /// Only a model gets compact results, or else each text file twice.
  bool is_for_model = false;
};

}  // namespace hubward::api
