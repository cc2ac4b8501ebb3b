// Suggests what the user meant by an unknown table, key or variable.
#pragma once

#include <string>
#include <string_view>

#include "base/config/settings.hpp"

namespace hubward::config {

/// Keys and tables are in lower case here, with `_` for `-`.
bool is_known_table(std::string_view table);
std::string suggest_table(std::string_view table);
std::string suggest_key(std::string_view key);

/// Returns the setting whose name a `HUBWARD_…` variable misspells, or null. Any other unknown
/// variable with that prefix is assumed to belong to another program.
const Setting* misspelled_setting(std::string_view variable);

}  // namespace hubward::config
