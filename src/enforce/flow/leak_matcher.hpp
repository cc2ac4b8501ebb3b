// Finds where a write repeats something private, so that a prompt can quote it. Whether the write
// needs approval never depends on this, since a paraphrase leaks as well.
//
// Only letters and digits count, ignoring case. No text that was read is stored, only the hash of
// the 16 characters at every eighth offset, so any run of 23 is found.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "base/span.hpp"

namespace hubward::enforce {

/// Returns the hashes, at eight bytes each.
std::string fingerprints_of(std::string_view text);

class LeakMatcher {
 public:
  /// The text has to outlive the matcher. Only its first mebibyte is compared.
  explicit LeakMatcher(std::string_view written);

  void compare(std::string_view fingerprints);
  /// Compares with as many of a checkout's files as a fifth of a second allows.
  void compare_folder(const Path& folder);

  /// Returns whether both sides had anything to compare since quotes were last taken.
  [[nodiscard]] bool has_compared() const { return has_compared_; }
  /// Returns the lines that matched since the last call, in order.
  std::vector<std::string> take_quotes();

 private:
  std::string_view written_;
  /// Maps a hash to the first occurrence of its characters.
  std::unordered_map<std::uint64_t, Span> spans_;
  std::vector<Span> matches_;
  bool has_compared_ = false;
};

}  // namespace hubward::enforce
