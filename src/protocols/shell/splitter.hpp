// Collects the pieces of an expanding word, and cuts them into fields at IFS.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/field.hpp"

namespace hubward::shell {

enum class Quoting : std::uint8_t {
  quoted,
  bare,      ///< Written without quotes.
  expanded,  ///< The result of an expansion without quotes.
};

class Splitter {
 public:
  enum class Goal : std::uint8_t {
    fields,
    text,     ///< One field, as for an assignment.
    pattern,  ///< One field, in which what was quoted is escaped.
  };

  explicit Splitter(Goal goal) : goal_(goal) {}

  /// `separators` matter only for what is expanded.
  void add(std::string_view text, Quoting quoting, std::string_view separators = {});
  /// Between two items of `$@` or of an array.
  void separate();

  std::vector<Field> finish() &&;

 private:
  void end_field();

  Goal goal_;
  std::vector<Field> fields_;
  Field current_;
  /// Quotes make a field even if it is empty.
  bool is_started_ = false;
  bool follows_blank_ = false;
};

}  // namespace hubward::shell
