#include "enforce/approvals/clearance.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::enforce {

bool Clearance::covers(const policy::Action& action) const {
  using enum policy::Effect;
  constexpr auto open_ended = policy::Set<policy::Effect>::of({unknown, unreadable, unknown_write});
  // Approving a command without knowing what it does never covers these effects.
  constexpr auto never_implied =
      policy::Set<policy::Effect>::of({leak, send_secret, send_likely_secret, trespass});
  return std::ranges::any_of(approved, [&](const ApprovedAction& act) {
    const bool is_same_target =
        act.repository.empty() || equal_ignoring_case(act.repository, action.repository);
    return is_same_target && (act.ref.empty() || act.ref == action.ref) &&
           (act.effect == action.effect ||
            (open_ended.has(act.effect) && !never_implied.has(action.effect)));
  });
}

}  // namespace hubward::enforce
