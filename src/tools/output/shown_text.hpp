// A caller edits a text as hubward showed it. `ShownText` carries that edit over to the stored
// text, so that what the renderer removed or replaced survives.
#pragma once

#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "base/result.hpp"
#include "tools/output/strip_hidden.hpp"

namespace hubward::api {

class ShownText {
 public:
  ShownText(std::string stored, const Redactor& redactor, const IsOwn& is_own);

  /// Returns what the renderer shows, but with LF for CRLF.
  [[nodiscard]] const std::string& text() const { return shown_; }

  /// Returns the stored text with the changes that turn `text()` into `edited`. A comment stays
  /// with its line, or else goes to the end. A text beyond `page_bytes` may have been read only in
  /// part.
  Result<std::string> with_changes(std::string_view edited,
                                   std::size_t page_bytes = SIZE_MAX) const;

 private:
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  class Merge;

  void apply(const Replacements& replacements);

  std::string stored_;
  Replacements comments_;
  std::string shown_;
  /// Each shown byte stands for these stored bytes. Of a placeholder, the first byte has them all.
  std::vector<Range> origins_;
};

}  // namespace hubward::api
