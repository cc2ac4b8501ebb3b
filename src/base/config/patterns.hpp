#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::config {

/// Normalises an entry of repos.allow or repos.deny to lower-case `owner/name`, which may have `*`
/// and `?`. An owner alone means all of its repositories. Only the path of a URL counts.
std::optional<std::string> repository_pattern(std::string_view typed);

}  // namespace hubward::config
