// What the commands for the person in charge share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "enforce/approvals/approval_service.hpp"
#include "enforce/enforcer.hpp"
#include "undo/journal/journal.hpp"

namespace hubward::cli {

struct OperatorContext {
  const Invocation& invocation;
  const config::Folders& folders;
  const config::Settings& settings;
  store::Store& store;
  const enforce::Enforcer& enforcer;
  const enforce::ApprovalService& approval_service;
  /// It has this machine's own records too, whichever store the settings name.
  const undo::Journal& journal;

  /// `id` may be in any letter case.
  Result<enforce::ApprovalRequest> request(std::string_view id) const;
  /// Answers, logs that, and tells the person.
  Result<> answer(const enforce::ApprovalRequest& request,
                  const enforce::ApprovalResponse& answer) const;
  /// "for good", or "for another 5 minutes".
  [[nodiscard]] std::string how_long(store::Time expiry) const;
};

Result<Exit> with_operator_context(const Invocation& invocation,
                                   const std::function<Result<Exit>(const OperatorContext&)>& work);

}  // namespace hubward::cli
