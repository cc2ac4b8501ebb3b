#include "store/audit/snapshot.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace hubward::store {
namespace {

Result<std::optional<AuditFile>> if_present(Result<AuditFile> file) {
  if (file) return std::optional(*std::move(file));
  if (file.error().kind == ErrorKind::not_found) return std::optional<AuditFile>();
  return fail(std::move(file).error());
}

void load_anchor(const AuditFile& file, AuditSnapshot& snapshot) {
  const Result<std::optional<AuditAnchor>> anchor = read_anchor(file);
  if (!anchor) {
    snapshot.anchor_error = anchor.error();
  } else if (*anchor) {
    snapshot.anchor = *anchor;
  } else if (file.size > 0) {
    snapshot.anchor_error =
        Error{ErrorKind::failed, fmt::format("{}: the anchor is damaged", file.path.native())};
  }
}

Result<> open_files(AuditSnapshot& snapshot) {
  const Path& log = snapshot.log;
  std::optional<AuditAnchor>& anchor = snapshot.anchor;
  snapshot.current = TRY(if_present(AuditFile::open(log, O_RDONLY)));
  if (anchor && anchor->is_in_mid_rotation(log, snapshot.current ? snapshot.current->size : 0)) {
    anchor->begin_file();
  }
  for (const std::int64_t number : TRY(older_numbers(log))) {
    if (anchor && number < anchor->first) continue;
    std::optional<AuditFile> file =
        TRY(if_present(AuditFile::open(older_file(log, number), O_RDONLY)));
    if (file) snapshot.older.emplace(number, *std::move(file));
  }
  return {};
}

}  // namespace

Result<AuditSnapshot> AuditSnapshot::take(const Path& log) {
  const auto lock_anchor = [&log] {
    return if_present(AuditFile::open(anchor_file(log), O_RDONLY, LockMode::shared));
  };
  std::optional<AuditFile> locked_anchor = TRY(lock_anchor());
  if (!locked_anchor) {
    AuditSnapshot unlocked{log};
    TRY(open_files(unlocked));
    // Without an anchor there was no lock, and the first writer may have come meanwhile.
    locked_anchor = TRY(lock_anchor());
    if (!locked_anchor) return unlocked;
  }
  AuditSnapshot snapshot{log};
  load_anchor(*locked_anchor, snapshot);
  TRY(open_files(snapshot));
  return snapshot;
}

std::vector<const AuditFile*> AuditSnapshot::files() const {
  std::vector<const AuditFile*> all;
  all.reserve(older.size() + 1);
  for (const auto& [number, file] : older) all.push_back(&file);
  if (current) all.push_back(&*current);
  return all;
}

}  // namespace hubward::store
