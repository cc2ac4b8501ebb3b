// The content of the files that a program sends to GitHub.
#pragma once

#include <string>
#include <string_view>

#include "guard/reader.hpp"

namespace hubward::guard {

/// What `file` holds, or the standard input for `-`. It is unknown text if it cannot be read.
std::string content_of(Reader& reader, std::string_view file);

/// Like `content_of`, for a file that is only scanned and shown, never parsed.
std::string content_sent(Reader& reader, std::string_view file);

}  // namespace hubward::guard
