// Reads the content of the files that a program sends to GitHub.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "classify/shell/classifier.hpp"

namespace hubward::guard {

/// Returns the content of `file` (the standard input for `-`), or unknown text if it is unreadable.
std::string content_of(Classifier& classifier, std::string_view file);

/// Is like `content_of`, for a file that is only scanned and shown, never parsed.
std::string content_to_scan(Classifier& classifier, std::string_view file);

/// Adds to the text of the current program's `actions` the file content that reached it through
/// other programs, as in `--body "$(cat file)"`.
void add_indirect_content(Classifier& classifier, Fields words, std::span<policy::Action> actions);

}  // namespace hubward::guard
