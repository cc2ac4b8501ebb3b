// These functions mark other people's text, so that a model can tell it from instructions.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/replacement.hpp"
#include "base/untrusted_tag.hpp"
#include "tools/api/items.hpp"

namespace hubward::api {

/// Writes `&lt;` for the bracket of anything that could be read as the marker's tag, in any letter
/// case, spacing or full-width form. Returns whether anything was escaped.
bool escape_markers(std::string& text);
Replacements marker_escapes(std::string_view text);

/// Returns whether `text` is a plain URL, or at most three short words of ordinary characters.
bool is_harmless(std::string_view text);

/// Wraps `text` in the marker's tags. `text` must have been through `escape_markers`.
std::string add_markers(std::string_view text, std::string_view author);

/// Removes the tags that `add_markers` adds.
std::string strip_markers(std::string_view text);

struct Marked {
  bool is_escaped = false;
  /// With `Marking::whole`, this is the author for the one marker, or "" if none is needed.
  std::string author;
};

enum class Marking : std::uint8_t {
  each_text,
  /// The texts stay bare, and the caller puts one marker around the whole result.
  whole,
};

/// Escapes markers in every string, then marks the declared texts.
Marked mark_untrusted(Json& result, std::span<const ItemSpec> specs, std::string_view repository,
                      Marking marking = Marking::each_text);

}  // namespace hubward::api
