// How the audit log's lines are linked.
//
// `prev` is the SHA-256 of the line before, without its line break, and all zeros on the first.
// A line that a crash has torn stays, is ended by the next writer, and is hashed like any other.
// Since it has lost its own `prev`, the next whole line also has `torn`, which reaches across it.
#pragma once

#include <string>
#include <string_view>

namespace hubward::store {

inline constexpr std::string_view audit_line_start = R"({"version":)";

inline constexpr std::string_view chain_start =
    "0000000000000000000000000000000000000000000000000000000000000000";
/// The `prev` of a line whose writer found the anchor gone. It keeps that loss on record.
inline constexpr std::string_view chain_lost =
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff";

/// "" if the line has none.
std::string prev_of(std::string_view line);

/// Whether it is the start of a line of ours, and no more.
bool is_torn(std::string_view line);

/// The end of a chain.
struct ChainEnd {
  /// The hash of the last line.
  std::string last;
  /// After torn lines: the hash of the whole line before them, hashed again with each of theirs.
  std::string torn;

  /// Whether `line` is linked to this end, or torn.
  [[nodiscard]] bool admits(std::string_view line) const;
  void advance(std::string_view line);
  /// Adds the members that link a JSON object to this end.
  [[nodiscard]] std::string linked(std::string_view object) const;
};

}  // namespace hubward::store
