// The one queue of requests, and the grants that people have made.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/approvals/approval_request.hpp"

namespace hubward::enforce {

/// So that a runaway agent cannot bury the one that matters, nor fill the disk. The agents on this
/// machine share the first number, and each remote caller has it alone.
inline constexpr std::size_t most_waiting_requests = 100;
inline constexpr std::size_t most_waiting_requests_of_all = 2000;

struct Grant {
  std::string id;
  GrantScope scope;
  store::Time expiry = store::never;
};

/// What a person says to a request.
struct ApprovalResponse {
  bool approves = false;
  /// Until when to grant calls like it as well.
  std::optional<store::Time> granted_until;
  /// For a command, grant the kind of action on the repository, rather than the command itself.
  bool grants_kind = false;
  /// How the answer came.
  std::string approver;
  /// For a request that wants something typed.
  std::string typed;
  /// The approval and its grants are for the sessions that asked, and not for every agent.
  bool is_for_askers_only = false;
};

/// The scope that an answer would grant for one hold; null if it cannot be granted.
const GrantScope* scope_to_grant(const ApprovalReason& hold, bool grants_kind);

class Approvals {
 public:
  Approvals(const Storage& storage, std::chrono::seconds lifetime)
      : storage_(storage), lifetime_(lifetime) {}

  /// The request for that exact call, whatever its status.
  Result<std::optional<ApprovalRequest>> find(std::string_view digest) const;
  /// Oldest first.
  Result<std::vector<ApprovalRequest>> requests() const;
  Result<std::vector<Grant>> grants() const;
  /// One for every agent, or for one of these sessions.
  Result<std::optional<Grant>> grant_for(const ApprovalReason& hold,
                                         const std::vector<std::string>& sessions) const;

  /// Gives the request an id, and queues it in place of `earlier`. If another process has just
  /// queued the same call, the result is that one's request.
  Result<ApprovalRequest> file(ApprovalRequest request,
                               const std::optional<ApprovalRequest>& earlier) const;
  /// Gives the request with one more asker, or nothing if it has changed meanwhile.
  Result<std::optional<ApprovalRequest>> add_asker(const ApprovalRequest& request,
                                                   const Caller& asker) const;
  /// Fails unless the request is still exactly as it was shown. Gives the grants that it made.
  Result<std::vector<Grant>> answer(const ApprovalRequest& shown,
                                    const ApprovalResponse& answer) const;
  /// Of all who try with one request, one is told true.
  Result<bool> remove(const ApprovalRequest& request) const;
  Result<> revoke(const Grant& grant) const;

 private:
  const Storage& storage_;
  std::chrono::seconds lifetime_;
};

}  // namespace hubward::enforce
