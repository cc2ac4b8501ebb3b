#pragma once

#include <string_view>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// Converts a whole TOML text, such as another program's settings. Floats and times become null.
Result<Json> toml_value(std::string_view text);

}  // namespace hubward::config
