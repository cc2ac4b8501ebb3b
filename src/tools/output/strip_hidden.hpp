// Takes out of prose what a person who reads it on GitHub does not see, but a model would.
#pragma once

#include <string>

namespace hubward::api {

struct Cleaned {
  bool invisible_characters = false;
  bool html_comments = false;
};

/// Everything else stays as it is written, and so does a comment within Markdown's code.
void clean(std::string& text, Cleaned& removed);

}  // namespace hubward::api
