// hubward wraps other people's text in this tag. The tag must never be written back to GitHub.
#pragma once

#include <string_view>

namespace hubward {

inline constexpr std::string_view untrusted_tag_name = "UNTRUSTED_USER_TEXT";

}  // namespace hubward
