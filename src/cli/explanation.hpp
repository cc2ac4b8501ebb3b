// These functions format a verdict for `hubward check`. Both forms are redacted.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "frontends/hook/guard.hpp"

namespace hubward::cli {

Json verdict_as_json(const policy::Verdict& verdict, std::string_view command,
                     const guard::Guard& guard);

/// Returns the text after the decision's name: the rule, the offending lines with the matched words
/// underlined, and the messages.
std::string format_explanation(const policy::Verdict& verdict, std::string_view command,
                               const guard::Guard& guard);

}  // namespace hubward::cli
