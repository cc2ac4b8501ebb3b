// Collects the pieces of a word during expansion, and splits them into fields at IFS.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "protocols/shell/field.hpp"

namespace hubward::shell {

enum class Quoting : std::uint8_t {
  quoted,
  unquoted,  ///< The text is a literal without quotes.
  expanded,  ///< The text is the result of an unquoted expansion.
};

class Splitter {
 public:
  enum class Mode : std::uint8_t {
    fields,
    text,     ///< The result is one field, as for an assignment.
    pattern,  ///< The result is one field, with the quoted characters escaped.
  };

  explicit Splitter(Mode mode) : mode_(mode) {}

  /// `separators` apply only to `Quoting::expanded` text.
  void add(std::string_view text, Quoting quoting, std::string_view separators = {});
  /// Marks the boundary between two items of `$@` or of an array.
  void separate();

  std::vector<Field> finish() &&;

 private:
  void end_field();

  Mode mode_;
  std::vector<Field> fields_;
  Field current_;
  /// Quotes start a field even if it stays empty.
  bool is_started_ = false;
  bool follows_blank_ = false;
};

}  // namespace hubward::shell
