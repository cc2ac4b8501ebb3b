// A user picks these MCP prompts in their agent.
#pragma once

#include <string_view>

#include "base/config/translations.hpp"
#include "base/json.hpp"

namespace hubward::mcp_server {

/// The prompts are enabled when this toolset is.
inline constexpr std::string_view prompts_toolset = "issues";

Json prompt_definitions(config::Translations& texts);

/// Returns the messages of a prompt. `arguments` is an object of strings.
Result<Json> prompt_messages(std::string_view name, const Json& arguments);

}  // namespace hubward::mcp_server
