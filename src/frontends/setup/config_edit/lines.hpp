// These functions edit formats that consist of lines under headers: TOML and git's.
#pragma once

#include <string_view>

#include "frontends/setup/config_edit/patch.hpp"

namespace hubward::setup {

/// `at` is the start of a line or the end of the text. `lines` are separated by LF.
void insert_lines(Patch& patch, std::size_t at, std::string_view lines);

/// Adds a header and its lines at the end, after a blank line.
void append_section(Patch& patch, std::string_view lines);

/// Erases a header's line, and the blank one that `append_section` puts before it.
void erase_header(Patch& patch, Span line);

}  // namespace hubward::setup
