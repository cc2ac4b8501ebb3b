// `strip_hidden` removes text that GitHub does not display, but that a model would read.
#pragma once

#include <string>

namespace hubward::api {

struct Stripped {
  bool invisible_characters = false;
  bool html_comments = false;
};

/// All other text stays as written, including an HTML comment inside Markdown code.
void strip_hidden(std::string& text, Stripped& removed);

}  // namespace hubward::api
