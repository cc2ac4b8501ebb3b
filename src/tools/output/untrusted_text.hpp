// Marks other people's text, so that a model can tell it from instructions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/untrusted_tag.hpp"
#include "tools/api/items.hpp"

namespace hubward::api {

/// Writes `&lt;` for the bracket of anything that could be read as the marker's tag, in any letter
/// case, spacing or full-width form. Returns whether there was one.
bool defuse(std::string& text);

/// Whether it is at most three short words, with no unusual character, or a plain web address.
bool is_harmless(std::string_view text);

/// `text`, which has been defused, inside the marker.
std::string marked(std::string_view text, std::string_view author);

/// `text` without the tags that `marked` adds.
std::string unmarked(std::string_view text);

/// Defuses every string of `result`, then wraps the declared texts. Returns whether it defused any.
bool mark(Json& result, std::span<const Items> declared, std::string_view repository);

}  // namespace hubward::api
