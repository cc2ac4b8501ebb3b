// The prompts, which a user picks in their host.
#pragma once

#include <string_view>

#include "base/config/translations.hpp"
#include "base/json.hpp"

namespace hubward::server {

/// They are on offer when this toolset is.
inline constexpr std::string_view prompts_toolset = "issues";

Json prompt_definitions(config::Translations& texts);

/// The messages of a prompt. `arguments` is an object of strings.
Result<Json> prompt_messages(std::string_view name, const Json& arguments);

}  // namespace hubward::server
