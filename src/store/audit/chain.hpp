// The audit log's lines form a hash chain.
//
// `prev` is the SHA-256 of the line before, without its line break, and all zeros on the first. A
// line that a crash cut short (a torn line) stays, is ended by the next writer, and is hashed as
// usual. It has lost its own `prev`, so the next whole line also has `torn`, which links across it.
#pragma once

#include <string>
#include <string_view>

namespace hubward::store {

inline constexpr std::string_view audit_line_start = R"({"version":)";

inline constexpr std::string_view chain_start =
    "0000000000000000000000000000000000000000000000000000000000000000";
/// A writer that finds the anchor missing uses this as `prev`, which keeps the loss on record.
inline constexpr std::string_view chain_lost =
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff";

/// Returns "" if the line has no `prev`.
std::string prev_of(std::string_view line);

/// Returns whether `line` is an incomplete start of an audit line.
bool is_torn(std::string_view line);

struct ChainEnd {
  /// This is the hash of the last line.
  std::string last;
  /// After torn lines, this is the hash of the last whole line, hashed again with each of theirs.
  std::string torn;

  /// Returns whether `line` is linked to this end, or is torn.
  [[nodiscard]] bool accepts(std::string_view line) const;
  void advance(std::string_view line);
  /// Adds the members that link a JSON object to this end.
  [[nodiscard]] std::string linked(std::string_view object) const;
};

}  // namespace hubward::store
