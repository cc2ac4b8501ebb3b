#include "decide/decider.hpp"

#include <fmt/format.h>

#include "base/deadline.hpp"

namespace hubward::decide {

state::Time Decider::system_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Result<Permit> Decider::admit(const policy::Actions& actions) {
  Permit permit;
  for (const policy::Action& action : actions) {
    const std::optional<policy::RateCap> cap = policy::rate_cap_for(action, rates_);
    if (!cap) continue;
    const Result<std::int64_t> slot = take_slot(*cap);
    if (!slot) {
      withdraw(permit);
      return fail(slot.error());
    }
    permit.slots.push_back(*slot);
  }
  return permit;
}

void Decider::withdraw(const Permit& permit) {
  // A slot that cannot be returned expires by itself, which errs on the safe side.
  for (const std::int64_t slot : permit.slots) std::ignore = store_.return_slot(slot);
}

Result<std::int64_t> Decider::take_slot(const policy::RateCap& cap) {
  if (cap.limit == 0) return fail(Fault::refused, cap.refusal, "The user has turned this off.");
  const state::Time now = clock_();
  const state::Slot slot = TRY(store_.take_slot(cap.key, cap.limit, now, now + cap.window));
  if (slot.id) return *slot.id;
  return fail(Fault::refused, cap.refusal,
              fmt::format("Try again in {}.", spoken(slot.free_at - now)));
}

}  // namespace hubward::decide
