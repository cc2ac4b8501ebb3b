// What hubward puts around other people's text. It must never find its way back to GitHub.
#pragma once

#include <string_view>

namespace hubward {

inline constexpr std::string_view marker_name = "UNTRUSTED_USER_TEXT";

}  // namespace hubward
