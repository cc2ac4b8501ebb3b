// What was meant by a name that no setting has.
#pragma once

#include <string>
#include <string_view>

#include "base/config/settings.hpp"

namespace hubward::config {

/// Keys and tables are in lower case here, with `_` for `-`.
bool is_known_table(std::string_view table);
std::string advice_on_table(std::string_view table);
std::string advice_on_key(std::string_view key);

/// The setting that a `HUBWARD_…` variable nearly names, without doing so; otherwise null. Any
/// other such variable is somebody else's business.
const Setting* setting_missed_by(std::string_view variable);

}  // namespace hubward::config
