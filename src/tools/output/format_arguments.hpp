#pragma once

#include <string>

#include "base/json.hpp"
#include "tools/api/tool.hpp"

namespace hubward::api {

/// Formats the arguments for the user, each in full and on its own lines.
std::string arguments_in_full(const Json& arguments);

/// Returns the tool's name and the arguments that say what the call acts on, for the audit log. The
/// content that the call writes is left out.
std::string call_in_brief(const Tool& tool, const Json& arguments);

/// Returns all the text that the arguments would send.
std::string text_in(const Json& arguments);

}  // namespace hubward::api
