// The anchor records both ends of the audit log's hash chain, since a chain cannot show that it was
// truncated. It is one JSON object, overwritten in place by a single write of less than a page,
// which a kill cannot tear. It is written after the line that it names, so the log may be ahead of
// it, but never behind. Its lock guards the whole log.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/audit/chain.hpp"
#include "store/audit/files.hpp"

namespace hubward::store {

inline constexpr std::int64_t audit_anchor_format = 1;
/// The anchor has to fit in a page.
inline constexpr std::size_t max_older_files = 48;

struct AuditAnchor {
  /// `head` is the hash of the last whole line, and `size` is where it ends in the current file.
  std::string head{chain_start};
  std::size_t size = 0;
  /// This is the number of the oldest file that is kept.
  std::int64_t first = 1;
  /// This lists the first `prev` of each kept file, the current one last; "" means unknown.
  std::vector<std::string> starts{std::string(chain_start)};

  /// Returns the number that the current file will get when it is rotated.
  [[nodiscard]] std::int64_t current() const { return first + std::ssize(starts) - 1; }

  /// Returns whether a writer rotated the current file, but died before it updated the anchor.
  [[nodiscard]] bool is_in_mid_rotation(const Path& log, std::size_t log_size) const {
    return log_size == 0 && is_present(older_file(log, current()));
  }

  void begin_file() {
    starts.push_back(head);
    size = 0;
  }
};

/// Returns nothing for an empty or damaged file. A file of a later version is refused.
Result<std::optional<AuditAnchor>> read_anchor(const AuditFile& file);

Result<> write_anchor(AuditFile& file, const AuditAnchor& anchor);

}  // namespace hubward::store
