// Hands each run of gh within a command from the hook to the wrapper, under a ticket key that both
// derive from the run's arguments and actions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/config/folders.hpp"
#include "base/environment.hpp"
#include "base/redactor.hpp"
#include "enforce/approvals/hook_tickets.hpp"

namespace hubward::guard {

class Handover {
 public:
  using Keys = std::vector<std::string>;

  Handover(enforce::HookTickets tickets, const policy::Actions& actions, const Redactor& redactor);

  [[nodiscard]] bool has_writes() const;

  // The hook calls these three, which return the keys of the tickets. `approved` lists the actions
  // that the user was asked about.
  [[nodiscard]] Keys issue_all(const policy::Actions& approved) const;
  [[nodiscard]] Keys issue_for_writes() const;
  [[nodiscard]] Keys issue_provisional(const enforce::Caller& agent,
                                       const policy::Actions& approved) const;

  /// The wrapper calls this to get what the hook decided, if the hook saw this run.
  [[nodiscard]] std::optional<enforce::Clearance> redeem() const;

 private:
  struct Run {
    const policy::Invocation* invocation = nullptr;
    std::string key;
    /// The program is left out, since it may be a path to gh.
    std::string_view arguments;
    bool writes = false;
  };

  void put_pattern(const Run& run, const policy::Actions& approved, bool is_recorded) const;
  [[nodiscard]] Keys put_patterns(const policy::Actions& approved, bool is_recorded) const;
  [[nodiscard]] std::optional<enforce::Clearance> redeem(const Keys& keys,
                                                         enforce::Clearance clearance) const;

  enforce::HookTickets tickets_;
  const Redactor& redactor_;
  std::vector<Run> runs_;
  bool runs_undo_ = false;
  bool is_all_gh_ = true;
};

/// Cancels a finished command's tickets, and returns whether the wrapper logged a run under one.
bool end_handover(const enforce::HookTickets& tickets, const Handover::Keys& keys);

/// Returns whether a run of gh in the command may be a run of the wrapper.
bool may_run_wrapper(std::string_view command, const config::Folders& folders,
                     const Environment& environment);

}  // namespace hubward::guard
