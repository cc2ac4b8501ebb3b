// These functions find text that GitHub does not display, but that a model would read.
#pragma once

#include <functional>
#include <string>

#include "base/replacement.hpp"

namespace hubward::api {

/// Returns whether the user wrote the text. It is called only if that matters, since it may ask
/// GitHub.
using IsOwn = std::function<bool()>;

/// Leaves out a comment inside Markdown code, and a marker of a few words in the user's own text.
Replacements hidden_comments(std::string_view text, const IsOwn& is_own);
Replacements invisible_characters(std::string_view text);

struct Stripped {
  bool invisible_characters = false;
  bool html_comments = false;
};

/// All other text stays as written.
void strip_hidden(std::string& text, Stripped& removed, const IsOwn& is_own = {});

}  // namespace hubward::api
