#include "store/audit/log.hpp"

#include <algorithm>
#include <cstdio>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "store/audit/anchor.hpp"
#include "store/audit/line.hpp"

namespace hubward::store {
namespace {

Result<AuditFile> open_current(const Path& file) {
  return AuditFile::open(file, O_RDWR | O_APPEND | O_CREAT, LockMode::exclusive);
}

/// A log that has lines but no anchor has lost it, and perhaps lines too.
Result<AuditAnchor> fresh_anchor(const AuditFile& log, bool is_lost, std::size_t older_files) {
  AuditAnchor anchor;
  const std::vector<std::int64_t> older = TRY(older_numbers(log.path));
  if (!older.empty()) {
    const std::int64_t current = older.back() + 1;
    anchor.first = std::max(older.front(), current - static_cast<std::int64_t>(older_files));
    anchor.starts.assign(static_cast<std::size_t>(current - anchor.first) + 1, "");
  }
  if (is_lost || log.size > 0 || !older.empty()) {
    anchor.head = chain_lost;
    anchor.size = log.size;
  }
  return anchor;
}

/// Follows the lines whose writers died before they updated the anchor. After any other change to
/// the log, the chain continues from the anchor, so that the break stays visible.
Result<ChainEnd> catch_up(const AuditFile& log, AuditAnchor& anchor) {
  ChainEnd end{anchor.head};
  bool is_linked = true;
  TRY(log.for_each_line(anchor.size, [&](const AuditLine& line) {
    is_linked = is_linked && end.accepts(line.text);
    if (is_linked) end.advance(line.text);
    if (is_linked && line.has_newline && end.torn.empty()) {
      anchor.head = end.last;
      anchor.size = line.end;
    }
    return Result<>();
  }));
  return is_linked ? end : ChainEnd{anchor.head};
}

/// The anchor drops the oldest files before they are removed, so that none is reported missing.
Result<> finish_rotation(const Path& file, AuditFile& anchor_file, AuditAnchor& anchor,
                         std::size_t older_files) {
  anchor.begin_file();
  for (; anchor.starts.size() > older_files + 1; ++anchor.first) {
    anchor.starts.erase(anchor.starts.begin());
  }
  TRY(write_anchor(anchor_file, anchor));
  for (const std::int64_t number : TRY(older_numbers(file))) {
    if (number < anchor.first) unlink(older_file(file, number).c_str());
  }
  return {};
}

Result<> rotate_current(const Path& file, AuditFile& anchor_file, AuditAnchor& anchor) {
  // A file that already has the name is evidence of tampering. It stays, and shows as a break.
  while (is_present(older_file(file, anchor.current()))) {
    anchor.starts.emplace(anchor.starts.end() - 1);
    if (anchor.starts.size() <= max_older_files) continue;
    anchor.starts.erase(anchor.starts.begin());
    ++anchor.first;
  }
  TRY(write_anchor(anchor_file, anchor));
  if (std::rename(file.c_str(), older_file(file, anchor.current()).c_str()) != 0) {
    return fail_with_errno("rotate", file.native());
  }
  return {};
}

Result<> append_object(const Path& file, std::string_view object, const AuditLimits& limits) {
  const std::size_t older_files = std::min(limits.older_files, max_older_files);
  AuditFile locked_anchor =
      TRY(AuditFile::open(anchor_file(file), O_RDWR | O_CREAT, LockMode::exclusive));
  std::optional<AuditAnchor> found = TRY(read_anchor(locked_anchor));
  AuditFile log = TRY(open_current(file));
  if (!found) {
    found = TRY(fresh_anchor(log, locked_anchor.size > 0, older_files));
    TRY(write_anchor(locked_anchor, *found));
  }
  AuditAnchor& anchor = *found;
  if (anchor.is_in_mid_rotation(file, log.size)) {
    TRY(finish_rotation(file, locked_anchor, anchor, older_files));
  }

  const ChainEnd end = TRY(catch_up(log, anchor));
  const bool lacks_newline = log.size > 0 && TRY(log.read(log.size - 1, 1)) != "\n";
  // A torn line first gets its successor, so that each file ends with a line that the anchor names.
  if (log.size > 0 && log.size >= limits.file_bytes && !lacks_newline && end.torn.empty()) {
    TRY(rotate_current(file, locked_anchor, anchor));
    TRY(finish_rotation(file, locked_anchor, anchor, older_files));
    log = TRY(open_current(file));
  }

  const std::string line = end.linked(object);
  const std::string bytes = fmt::format("{}{}\n", lacks_newline ? "\n" : "", line);
  TRY(write_all(log.descriptor.get(), bytes, file.native()));
  anchor.head = sha256_hex(line);
  anchor.size = log.size + bytes.size();
  return write_anchor(locked_anchor, anchor);
}

}  // namespace

Result<> append_to_audit_log(const Path& file, const AuditEntry& entry, const AuditLimits& limits) {
  return append_object(file, format_audit_line(entry), limits);
}

Result<> append_audit_outcome(const Path& file, const AuditEntry& entry,
                              const AuditLimits& limits) {
  return append_object(file, format_closing_line(entry), limits);
}

}  // namespace hubward::store
