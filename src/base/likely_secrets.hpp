// Recognises secrets that have no vendor's prefix, by their place and by how their value looks.
#pragma once

#include <string_view>
#include <vector>

#include "base/secret_formats.hpp"

namespace hubward {

/// In linear time. None is certain. They are in no order, and may overlap.
std::vector<Finding> find_likely_secrets(std::string_view text);

}  // namespace hubward
