// Formats text from the agent or from other people for the user. Nothing in it stays hidden, and no
// part of it starts a line, where it could be mistaken for hubward's own words.
#pragma once

#include <string>
#include <string_view>

namespace hubward::enforce {

/// Escapes invisible characters, in which a write could hide any amount of data, as `\uXXXX`. Every
/// line break but LF is escaped too.
std::string escape_invisible(std::string_view text);

std::string on_one_line(std::string_view text);

/// Puts a line break and a bar before each line. Lines are wrapped at `columns`, since the terminal
/// would wrap them without a bar; 0 turns that off.
std::string blockquote(std::string_view text, std::size_t columns = 0);

}  // namespace hubward::enforce
