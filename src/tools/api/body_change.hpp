// A write of a text on GitHub keeps what hubward hid from the caller when it showed that text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/api/context.hpp"
#include "tools/api/text_edits.hpp"

namespace hubward::tools {

/// This is a text as GitHub has it.
struct StoredText {
  std::string_view text;
  std::string_view author;
};

/// Returns what to store in the place of `stored`, for a caller who has written `text`.
Result<std::string> rewritten(const StoredText& stored, std::string_view text,
                              const api::Context& context);

/// These arguments change the title and the body of an issue or a pull request.
struct BodyChange {
  std::string title;
  std::string body;
  std::vector<TextEdit> body_edits;
  /// These fields are emptied before the other arguments apply.
  std::vector<std::string> clear;

  [[nodiscard]] bool clears(std::string_view field) const;
  [[nodiscard]] bool changes_body() const {
    return !body.empty() || !body_edits.empty() || clears("body");
  }

  /// Turns `title` and `body` into what to store in `item`, which is REST's object.
  Result<> resolve(const Json& item, const api::Context& context);
};

api::Binding<BodyChange> body_edits();
api::Binding<BodyChange> clear_fields(std::vector<std::string_view> choices);

}  // namespace hubward::tools
