#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward::setup {

/// Returns five portable cron fields for an interval such as `15m` or `2h`, or validates five given
/// ones. A day or more means once a day, since the hour field cannot step by 24.
Result<std::string> cron_for(std::string_view when);

}  // namespace hubward::setup
