// What the hook leaves for the gh wrapper, so that a command which meets both is approved, counted
// and logged once. A key stands for one run of gh, with all that it would do.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "enforce/approvals/clearance.hpp"
#include "enforce/caller.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

/// The key of any run of `hubward undo`, which an agent may make only through the hook.
inline constexpr std::string_view undo_pass = "undo";

/// The pass of a run in which the hook could not tell every word.
struct TicketPattern {
  std::string key;
  /// The run's words, redacted, with … for each stretch that was not known.
  std::string words;
  Clearance clearance;
};

/// Nothing here fails: without a pass, the wrapper judges for itself.
class HookTickets {
 public:
  using Keys = std::span<const std::string>;

  explicit HookTickets(const Storage& storage) : storage_(storage) {}

  /// For a command that the hook has admitted. Each is good once, for a few minutes.
  void leave(Keys keys) const;
  /// Uses up whichever are there, and returns whether all were.
  [[nodiscard]] bool take(Keys keys) const;

  /// For a command that the host puts to the person itself. The hook never learns the answer, but
  /// the host runs the command only after a yes, and nothing else without calling the hook first.
  /// So an offer holds until that host's next call, and only in processes that start after it.
  void offer(const Caller& host, Keys keys) const;
  void withdraw_offer(const std::function<const Caller&()>& host) const;
  /// As `take`, from the offer of a host that this process descends from.
  [[nodiscard]] bool take_offered(Keys keys) const;

  /// Lets the wrapper, which sees the real words, find the key. The pass itself is apart from this.
  void describe(const TicketPattern& pattern) const;
  [[nodiscard]] std::vector<TicketPattern> patterns_for(std::string_view words) const;

  /// A note for the hook that runs after a command. `take_note` gives it once, or else null.
  void leave_note(const std::string& key, const Json& note) const;
  [[nodiscard]] Json take_note(const std::string& key) const;

 private:
  const Storage& storage_;
};

}  // namespace hubward::enforce
