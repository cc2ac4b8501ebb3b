// The content of the files that a program sends to GitHub.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "classify/shell/classifier.hpp"

namespace hubward::guard {

/// What `file` holds, or the standard input for `-`. It is unknown text if it cannot be read.
std::string content_of(Classifier& classifier, std::string_view file);

/// Like `content_of`, for a file that is only scanned and shown, never parsed.
std::string content_sent(Classifier& classifier, std::string_view file);

/// Completes the text of the present program's `actions` with the files that have reached it by way
/// of other programs, as in `--body "$(cat file)"`.
void add_indirect_content(Classifier& classifier, Fields words, std::span<policy::Action> actions);

}  // namespace hubward::guard
