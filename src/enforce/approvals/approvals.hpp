// `Approvals` stores the queue of requests, and the grants that users have made.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enforce/approvals/approval_request.hpp"

namespace hubward::enforce {

/// The limits stop a runaway agent from flooding the queue or the disk. Local agents share the
/// first limit, and each remote caller has that many to itself.
inline constexpr std::size_t max_waiting_requests = 100;
inline constexpr std::size_t max_waiting_requests_total = 2000;

struct Grant {
  std::string id;
  GrantScope scope;
  store::Time expiry = store::never;
};

/// The extents of a grant are ordered from the narrowest to the widest.
enum class GrantExtent : std::uint8_t {
  usual,  ///< This is the command, or else the kind if the same command would not recur.
  command,
  kind,
  effect,
};

inline constexpr std::array<std::string_view, 4> grant_extent_names = {"usual", "command", "kind",
                                                                       "all"};

inline GrantExtent grant_extent_named(std::string_view name) {
  const auto* found = std::ranges::find(grant_extent_names, name);
  return static_cast<GrantExtent>(
      found == grant_extent_names.end() ? 0 : found - grant_extent_names.begin());
}

struct ApprovalResponse {
  bool approves = false;
  /// If this is set, similar calls are allowed too until that time.
  std::optional<store::Time> granted_until;
  GrantExtent extent = GrantExtent::usual;
  /// The approver names the channel through which the answer came.
  std::string approver;
  /// The user typed this, for a request that has a `confirmation_text`.
  std::string confirmation;
  /// The approval and its grants are for the sessions that asked, and not for every agent.
  bool is_for_askers_only = false;
};

/// Returns the scope that an answer would grant for one reason, or null if none can be granted.
const GrantScope* scope_to_grant(const ApprovalReason& reason, GrantExtent extent);

class Approvals {
 public:
  Approvals(const Storage& storage, std::chrono::seconds lifetime)
      : storage_(storage), lifetime_(lifetime) {}

  /// Returns the request for that exact call, whatever its status.
  Result<std::optional<ApprovalRequest>> find(std::string_view digest) const;
  /// Returns all requests, oldest first.
  Result<std::vector<ApprovalRequest>> requests() const;
  Result<std::vector<Grant>> grants() const;
  /// Returns a grant that covers the reason, either for every agent or for one of `sessions`.
  Result<std::optional<Grant>> grant_for(const ApprovalReason& reason,
                                         const std::vector<std::string>& sessions) const;

  /// Gives the request an id, and queues it in place of `earlier`. If another process has just
  /// queued the same call, returns that request.
  Result<ApprovalRequest> enqueue(ApprovalRequest request,
                                  const std::optional<ApprovalRequest>& earlier) const;
  /// Returns the request with one more asker, or nothing if it has changed meanwhile.
  Result<std::optional<ApprovalRequest>> add_asker(const ApprovalRequest& request,
                                                   const Caller& asker) const;
  /// Fails unless the request is still exactly as it was shown. Returns the grants that it made.
  Result<std::vector<Grant>> answer(const ApprovalRequest& shown,
                                    const ApprovalResponse& answer) const;
  /// Returns true to exactly one of the callers that race to remove a request.
  Result<bool> remove(const ApprovalRequest& request) const;
  Result<> revoke(const Grant& grant) const;
  /// Adds the grant, or replaces the one with the same scope.
  Result<> put(const Grant& grant) const;

 private:
  Result<> remove_granted() const;

  const Storage& storage_;
  std::chrono::seconds lifetime_;
};

}  // namespace hubward::enforce
