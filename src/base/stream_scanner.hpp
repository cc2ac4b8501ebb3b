// This class finds secrets in a text of any size, which it is given in pieces. The findings do
// not depend on where the pieces end.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "base/redactor.hpp"

namespace hubward {

struct FoundSecret {
  std::string value;
  std::string_view kind;
  bool is_certain = true;
  std::size_t line = 1;
};

class StreamScanner {
 public:
  /// Past this many, only certain secrets are kept, and as many again of those.
  static constexpr std::size_t max_findings = 200;
  /// This much of the text is held and scanned at once.
  static constexpr std::size_t window_size = 1_MiB;

  explicit StreamScanner(const Redactor& redactor) : redactor_(redactor) {}

  void add(std::string_view piece);
  /// Returns each distinct secret of the text, and makes the scanner ready for another.
  std::vector<FoundSecret> finish();

 private:
  enum class Encoding : std::uint8_t { text, utf16, binary };

  static Encoding encoding_of(std::string_view start);
  /// Leaves the secrets that start in the last `held_back` bytes to the next window.
  void scan(std::size_t held_back);

  const Redactor& redactor_;
  std::optional<Encoding> encoding_;
  std::string window_;
  /// The secrets before this position in the window are found already. It lies in `line_`.
  std::size_t done_ = 0;
  std::size_t line_ = 1;
  std::set<std::string, std::less<>> values_;
  std::vector<FoundSecret> found_;
};

}  // namespace hubward
