#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward::config {

/// An entry of repos.allow or repos.deny as `owner/name` in lower case, where `*` and `?` may
/// occur. An owner alone stands for all of its repositories. Of a URL, only the path counts.
std::optional<std::string> repository_pattern(std::string_view typed);

}  // namespace hubward::config
