// A patch is a text with a record of its changes. The record holds none of the unchanged text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace hubward::setup {

struct Splice {
  /// The inserted text has this span in the changed text.
  Span inserted;
  std::string removed;
};

class Patch {
 public:
  explicit Patch(std::string text) : text_(std::move(text)) {}

  void replace(Span span, std::string_view with);
  void insert(std::size_t at, std::string_view text) { replace({at, at}, text); }
  void erase(Span span) { replace(span, {}); }

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Returns the splices in order. No two overlap or touch.
  [[nodiscard]] const std::vector<Splice>& splices() const { return splices_; }
  /// Returns the line break that the text uses.
  [[nodiscard]] std::string_view line_break() const;

  /// Returns the removed and inserted lines, after `-` and `+`. It shows no context lines, since
  /// those might hold a secret.
  [[nodiscard]] std::string diff() const;

 private:
  std::string text_;
  std::vector<Splice> splices_;
};

std::string revert_splices(std::string_view text, std::span<const Splice> splices);

/// Returns the number of the line that holds byte `at`.
std::size_t line_number(std::string_view text, std::size_t at);

}  // namespace hubward::setup
