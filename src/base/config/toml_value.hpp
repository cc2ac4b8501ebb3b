#pragma once

#include <string_view>

#include "base/json.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// A whole TOML text, such as another program's settings. Fractions and times become null.
Result<Json> toml_value(std::string_view text);

}  // namespace hubward::config
