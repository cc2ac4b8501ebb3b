// The hook issues one-use tickets to the gh wrapper, so that a command which passes both is
// approved, counted and logged once. A key identifies one run of gh, with all that it would do.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "enforce/approvals/clearance.hpp"
#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// This key covers any run of `hubward undo`, which an agent may start only through the hook.
inline constexpr std::string_view undo_ticket = "undo";

/// A pattern finds the ticket of a run whose words the hook could not all determine.
struct TicketPattern {
  std::string key;
  /// The arguments are redacted, and have … in place of each undetermined part.
  std::string arguments;
  Clearance clearance;
};

/// No method fails: without a ticket, the wrapper evaluates the command itself.
class HookTickets {
 public:
  using Keys = std::span<const std::string>;

  explicit HookTickets(const Storage& storage) : storage_(storage) {}

  /// Issues tickets for a command that the hook allowed. Each is valid once, for a few minutes.
  void issue(Keys keys) const;
  /// Uses up the tickets that exist, and returns whether all did.
  [[nodiscard]] bool redeem(Keys keys) const;

  /// Issues tickets for a command about which the agent prompts the user. The hook never learns the
  /// answer, but the agent runs the command only after a yes, and calls the hook before any other.
  /// So they are valid until that agent's next call, and only in processes that start later.
  void issue_provisional(const Caller& agent, Keys keys) const;
  void revoke_provisional(const std::function<const Caller&()>& agent) const;
  /// Redeems provisional tickets of an agent that is an ancestor of this process.
  [[nodiscard]] bool redeem_provisional(Keys keys) const;

  /// Lets the wrapper, which sees the real words, find the key. The ticket is issued separately.
  void put_pattern(const TicketPattern& pattern) const;
  [[nodiscard]] std::vector<TicketPattern> patterns_for(std::string_view arguments) const;

  /// Stores a note for the hook run after a command. `take_note` returns it once, and then null.
  void put_note(const std::string& key, const Json& note) const;
  [[nodiscard]] Json take_note(const std::string& key) const;

 private:
  const Storage& storage_;
};

}  // namespace hubward::enforce
