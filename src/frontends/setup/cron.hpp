#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward::setup {

/// Five fields that every cron takes, from an interval such as `15m` or `2h`, or from such fields.
/// A day or more means once a day, since no step of hours can say 24.
Result<std::string> cron_for(std::string_view when);

}  // namespace hubward::setup
