// A call's checked arguments as text.
#pragma once

#include <string>

#include "base/json.hpp"
#include "tools/api/tool.hpp"

namespace hubward::api {

/// For a person: each in full, on lines of its own.
std::string arguments_in_full(const Json& arguments);

/// For the audit log: the tool's name, and those that say what it acts on rather than what it
/// writes.
std::string call_in_brief(const Tool& tool, const Json& arguments);

/// All the text that they would send.
std::string text_in(const Json& arguments);

}  // namespace hubward::api
