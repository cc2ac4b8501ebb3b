#include "enforce/approvals/clearance.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hubward::enforce {

bool Clearance::covers(const policy::Action& action) const {
  using enum policy::Effect;
  constexpr auto open_ended = policy::Set<policy::Effect>::of({unknown, unreadable, unknown_write});
  // Approving a command without knowing what it does never covers these effects.
  constexpr auto news =
      policy::Set<policy::Effect>::of({leak, send_secret, send_likely_secret, trespass});
  return std::ranges::any_of(approved, [&](const Act& act) {
    const bool is_there =
        act.repository.empty() || equal_ignoring_case(act.repository, action.repository);
    return is_there && (act.effect == action.effect ||
                        (open_ended.has(act.effect) && !news.has(action.effect)));
  });
}

}  // namespace hubward::enforce
