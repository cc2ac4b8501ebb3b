// These functions mark other people's text, so that a model can tell it from instructions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/untrusted_tag.hpp"
#include "tools/api/items.hpp"

namespace hubward::api {

/// Writes `&lt;` for the bracket of anything that could be read as the marker's tag, in any letter
/// case, spacing or full-width form. Returns whether anything was escaped.
bool escape_markers(std::string& text);

/// Returns whether `text` is a plain URL, or at most three short words of ordinary characters.
bool is_harmless(std::string_view text);

/// Wraps `text` in the marker's tags. `text` must have been through `escape_markers`.
std::string add_markers(std::string_view text, std::string_view author);

/// Removes the tags that `add_markers` adds.
std::string strip_markers(std::string_view text);

/// Escapes markers in every string, then marks the declared texts. Returns whether it escaped any.
bool mark_untrusted(Json& result, std::span<const ItemSpec> specs, std::string_view repository);

}  // namespace hubward::api
