// The one step between knowing what a request would do and doing it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "policy/action.hpp"
#include "policy/rate_cap.hpp"
#include "state/store.hpp"

namespace hubward::decide {

/// Who is asking.
struct Caller {
  std::string name;
};

/// What admitting some actions has used up.
struct Permit {
  std::vector<std::int64_t> slots;
};

class Decider {
 public:
  using Clock = std::function<state::Time()>;
  static state::Time system_time();

  Decider(state::Store& store, policy::Rates rates, Clock clock = system_time)
      : store_(store), rates_(std::move(rates)), clock_(std::move(clock)) {}

  /// Counts the actions against their caps before they run, so that neither a race nor a crash
  /// can exceed one. If the count cannot be kept, they are refused.
  Result<Permit> admit(const policy::Actions& actions);

  /// Gives back the permit of actions that are known not to have happened.
  void withdraw(const Permit& permit);

 private:
  Result<std::int64_t> take_slot(const policy::RateCap& cap);

  state::Store& store_;
  policy::Rates rates_;
  Clock clock_;
};

}  // namespace hubward::decide
