// Finds where a write repeats something private, so that a prompt can quote it. Whether the write
// is held never depends on this: a paraphrase leaks as well.
//
// Only letters and digits count, in one case. Of what was read, no text is kept, only the hash of
// the 16 characters at every eighth place; so any run of 23 is found.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "base/span.hpp"

namespace hubward::enforce {

/// Eight bytes for each hash.
std::string fingerprints_of(std::string_view text);

class LeakMatcher {
 public:
  /// The text has to outlive this. Only its first mebibyte is compared.
  explicit LeakMatcher(std::string_view written);

  void compare(std::string_view fingerprints);
  /// With the files in a checkout, as many as a fifth of a second allows.
  void compare_folder(const Path& folder);

  /// Whether there has been anything to compare on both sides, since quotes were last taken.
  [[nodiscard]] bool has_compared() const { return has_compared_; }
  /// The lines that matched since the last call, in order.
  std::vector<std::string> take_quotes();

 private:
  std::string_view written_;
  /// From a hash to where its characters first stand.
  std::unordered_map<std::uint64_t, Span> places_;
  std::vector<Span> matches_;
  bool has_compared_ = false;
};

}  // namespace hubward::enforce
