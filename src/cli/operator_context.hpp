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

struct Desk {
  const Invocation& invocation;
  const config::Folders& folders;
  const config::Settings& settings;
  state::Store& store;
  const enforce::Enforcer& enforcer;
  const enforce::Clerk& clerk;
  /// It has this machine's own records too, whichever store the settings name.
  const enforce::Journal& journal;

  /// `id` may be in any letter case.
  Result<enforce::ApprovalRequest> request(std::string_view id) const;
  /// Answers, logs that, and tells the person.
  Result<> answer(const enforce::ApprovalRequest& request, const enforce::Answer& answer) const;
  /// "for good", or "for another 5 minutes".
  [[nodiscard]] std::string how_long(state::Time expiry) const;
};

Result<Exit> at_desk(const Invocation& invocation,
                     const std::function<Result<Exit>(const Desk&)>& work);

}  // namespace hubward::cli
