// The hook and the wrapper tell the gateway what the user approved in a command, so that its
// requests are not asked about again. An approval serves one run of the program that the command
// names, which has to start later, below the same agent, and before that agent's next command.
#pragma once

#include "enforce/approvals/clearance.hpp"
#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// No method fails: without a clearance, the gateway asks the user itself.
class GatewayClearances {
 public:
  explicit GatewayClearances(const Storage& storage) : storage_(storage) {}

  /// The command will run below `agent` or, without one, in place of this process.
  void issue(std::optional<std::int64_t> agent, const policy::Actions& approved,
             std::string_view approver) const;
  void revoke(std::int64_t agent) const;

  /// `sender` is the process that sent the request.
  [[nodiscard]] std::optional<Clearance> redeem(const policy::Actions& actions,
                                                std::int64_t sender) const;

 private:
  const Storage& storage_;
};

}  // namespace hubward::enforce
