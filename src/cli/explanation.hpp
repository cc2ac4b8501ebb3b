// A verdict as `hubward check` shows it. Both forms are redacted.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::cli {

Json verdict_as_json(const policy::Verdict& verdict, std::string_view command,
                     const guard::Guard& guard);

/// All that follows the decision's name: the rule, the lines at fault with a mark under the
/// offending words, and the messages.
std::string explanation(const policy::Verdict& verdict, std::string_view command,
                        const guard::Guard& guard);

}  // namespace hubward::cli
