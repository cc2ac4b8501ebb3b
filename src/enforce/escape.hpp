// Text from the agent or from other people, as a person is shown it. Nothing in it is hidden, and
// no part of it starts a line, where it could pass for hubward's own words.
#pragma once

#include <string>
#include <string_view>

namespace hubward::enforce {

/// A write can carry any amount of data in characters that are drawn as nothing. This spells them
/// out as `\uXXXX`, and every line break but LF too.
std::string legible(std::string_view text);

std::string on_one_line(std::string_view text);

/// Each line after a line break and a bar. Lines are folded to fit a screen of that many `columns`,
/// which would otherwise fold them without a bar; 0 leaves them whole.
std::string set_off(std::string_view text, std::size_t columns = 0);

}  // namespace hubward::enforce
