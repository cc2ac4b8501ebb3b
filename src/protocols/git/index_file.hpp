#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::git {

/// Returns the paths of the submodules in git's index, or nothing if the file is malformed.
std::optional<std::vector<std::string>> gitlinks_in_index(std::string_view index,
                                                          std::size_t hash_bytes);

}  // namespace hubward::git
