// Hands each run of gh within a command from the hook to the wrapper, by a key that both derive
// from its words and from all that the guard found them to mean.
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

  Handover(enforce::HookTickets passes, const policy::Actions& actions, const Redactor& redactor);

  [[nodiscard]] bool has_writes() const;

  // For the hook. `approved` are the actions that a person has been asked about. Each gives the
  // keys of the passes.
  [[nodiscard]] Keys leave_all(const policy::Actions& approved) const;
  [[nodiscard]] Keys leave_for_writes() const;
  [[nodiscard]] Keys offer(const enforce::Caller& host, const policy::Actions& approved) const;

  /// For the wrapper: what the hook has settled, if it has seen this run.
  [[nodiscard]] std::optional<enforce::Clearance> take() const;

 private:
  struct Run {
    const policy::Invocation* invocation = nullptr;
    std::string key;
    /// Without the program, which may be a path to gh.
    std::string_view words;
    bool writes = false;
  };

  void describe(const Run& run, const policy::Actions& approved, bool is_recorded) const;
  [[nodiscard]] Keys describe_all(const policy::Actions& approved, bool is_recorded) const;
  [[nodiscard]] std::optional<enforce::Clearance> take(const Keys& keys,
                                                       enforce::Clearance clearance) const;

  enforce::HookTickets passes_;
  const Redactor& redactor_;
  std::vector<Run> runs_;
  bool runs_undo_ = false;
  bool is_all_gh_ = true;
};

/// After the command: ends its passes, and returns whether a wrapper has logged a run by one.
bool end_handover(const enforce::HookTickets& passes, const Handover::Keys& keys);

/// Whether a run of gh in the command may be a run of the wrapper.
bool may_meet_wrapper(std::string_view command, const config::Folders& folders,
                      const Environment& environment);

}  // namespace hubward::guard
