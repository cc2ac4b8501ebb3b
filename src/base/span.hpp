#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace hubward {

/// A span is a half-open range of byte offsets into some text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool operator==(const Span&) const = default;

  [[nodiscard]] std::string_view in(std::string_view text) const {
    return text.substr(std::min(begin, text.size()), end - std::min(begin, end));
  }
};

inline Span merge_spans(Span a, Span b) {
  return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

}  // namespace hubward
