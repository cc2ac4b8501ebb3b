// The anchor holds both ends of the audit log's chain, since a chain cannot show that it was cut
// there. It is one JSON object, overwritten in place by a single write of less than a page, which
// a kill cannot tear. It is written after the line that it names, so the log may be ahead of it,
// but never behind. Its lock is that of the whole log.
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
  /// The hash of the last whole line, and where that ends in the current file.
  std::string head{chain_start};
  std::size_t size = 0;
  /// The number of the oldest file that is kept.
  std::int64_t first = 1;
  /// The first `prev` of each kept file, the current one last; "" where that is not known.
  std::vector<std::string> starts{std::string(chain_start)};

  /// The number that the current file will get.
  [[nodiscard]] std::int64_t current() const { return first + std::ssize(starts) - 1; }

  /// Whether a writer has set the current file aside, and not lived to note that.
  [[nodiscard]] bool is_in_mid_rotation(const Path& log, std::size_t log_size) const {
    return log_size == 0 && is_present(older_file(log, current()));
  }

  void begin_file() {
    starts.push_back(head);
    size = 0;
  }
};

/// Nothing for an empty or damaged file. One of a later version is refused.
Result<std::optional<AuditAnchor>> read_anchor(const AuditFile& file);

Result<> write_anchor(AuditFile& file, const AuditAnchor& anchor);

}  // namespace hubward::store
