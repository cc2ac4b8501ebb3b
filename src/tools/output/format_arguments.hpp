#pragma once

#include <string>

#include "base/json.hpp"
#include "tools/api/tool.hpp"

namespace hubward::api {

/// Formats the arguments for the user, each in full and on its own lines.
std::string format_arguments(const Json& args);

/// Returns the tool's name and the arguments that say what the call acts on, for the audit log. The
/// content that the call writes is left out.
std::string summarize_call(const Tool& tool, const Json& args);

/// Returns all the text that the arguments would send.
std::string text_sent_by(const Json& args);

}  // namespace hubward::api
