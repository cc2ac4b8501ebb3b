// This class finds secrets in a text of any size, which it is given in pieces.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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

  explicit StreamScanner(const Redactor& redactor) : redactor_(redactor) {}

  void add(std::string_view piece);
  /// Returns each distinct secret of the text, and makes the scanner ready for another.
  std::vector<FoundSecret> finish();

 private:
  /// Scans the buffer, and drops its first `size` bytes.
  void scan(std::size_t size);

  const Redactor& redactor_;
  std::string buffer_;
  std::size_t line_ = 1;
  bool has_started_ = false;
  bool is_utf16_ = false;
  bool is_binary_ = false;
  std::vector<FoundSecret> found_;
};

}  // namespace hubward
