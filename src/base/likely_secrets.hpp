// Recognises secrets that have no vendor prefix, by their context and by how their value looks.
#pragma once

#include <string_view>
#include <vector>

#include "base/secret_formats.hpp"

namespace hubward {

/// Runs in linear time. The matches are all uncertain, are unsorted, and may overlap.
std::vector<SecretMatch> find_likely_secrets(std::string_view text);

}  // namespace hubward
