#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/span.hpp"

namespace hubward::shell {

/// One word as a program gets it. Globs are left as they are written.
struct Field {
  /// It may hold the bytes of protocols/shell/unknown.hpp.
  std::string text;
  /// Where it comes from in the outermost text.
  Span span;
  /// Whether an unknown stretch of it was unquoted, so that it may really be several words.
  bool may_split = false;
  /// The elements, if it is `name=(…)`.
  std::optional<std::vector<std::string>> elements;
};

using Fields = std::span<const Field>;

/// Their texts with spaces between, as `eval` and `ssh` put them together.
Field joined(Fields fields);

std::vector<std::string> texts_of(Fields fields);

}  // namespace hubward::shell
