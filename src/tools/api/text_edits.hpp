// Search-and-replace edits change a part of a file or a body.
#pragma once

#include <string>
#include <vector>

#include "tools/api/binding.hpp"

namespace hubward::tools {

struct TextEdit {
  std::string old_text;
  std::string new_text;
};

api::Bindings<TextEdit> text_edit_bindings(api::Limits limits);

/// Applies the edit, whose old text has to occur once. `number` and `subject` are for the error.
Result<> apply_edit(std::string& text, const TextEdit& edit, std::size_t number,
                    std::string_view subject);

}  // namespace hubward::tools
