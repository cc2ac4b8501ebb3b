// A text that remembers how it was changed, without keeping the part that was not.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace hubward::setup {

struct Splice {
  /// What was put in, by its place in the changed text.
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
  /// In order, and apart from each other.
  [[nodiscard]] const std::vector<Splice>& splices() const { return splices_; }
  /// The file's own line break.
  [[nodiscard]] std::string_view line_break() const;

  /// What was removed and put in, after `-` and `+`. It shows none of the text around that, where a
  /// secret of any kind may stand.
  [[nodiscard]] std::string diff() const;

 private:
  std::string text_;
  std::vector<Splice> splices_;
};

/// The text as it was before the splices.
std::string unspliced(std::string_view text, std::span<const Splice> splices);

/// The number of the line that holds byte `at`.
std::size_t line_number(std::string_view text, std::size_t at);

}  // namespace hubward::setup
