#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace hubward::shell {

/// A field is one word as a program receives it, except that globs are not expanded.
struct Field {
  /// The text may contain the placeholder bytes of protocols/shell/unknown.hpp.
  std::string text;
  /// The span points into the outermost shell text.
  Span span;
  /// A field with an unquoted unknown part may be several words at run time.
  bool may_split = false;
  /// Only an array assignment, `name=(…)`, has elements.
  std::optional<std::vector<std::string>> elements;
};

using Fields = std::span<const Field>;

/// Joins the fields with spaces, as `eval` and `ssh` do.
Field joined(Fields fields);

std::vector<std::string> texts_of(Fields fields);
std::vector<Field> followed_by(std::vector<Field> start, Fields rest);
/// Replaces the text of the first word, which must exist.
std::vector<Field> with_program(Fields words, std::string_view program);

}  // namespace hubward::shell
