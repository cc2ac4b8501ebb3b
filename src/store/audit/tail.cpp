#include "store/audit/tail.hpp"

#include <algorithm>

#include <sys/stat.h>

#include "store/audit/snapshot.hpp"

namespace hubward::store {
namespace {

bool is_same_file(const AuditFile& one, const AuditFile& other) {
  struct stat a{};
  struct stat b{};
  return fstat(one.descriptor.get(), &a) == 0 && fstat(other.descriptor.get(), &b) == 0 &&
         a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

}  // namespace

Result<> AuditTail::read_new_lines(const Listener& listener) {
  AuditSnapshot snapshot = TRY(AuditSnapshot::take(log_));
  std::vector<AuditFile> files;
  files.reserve(snapshot.older.size() + 1);
  for (auto& [number, file] : snapshot.older) files.push_back(std::move(file));
  if (snapshot.current) files.push_back(*std::move(snapshot.current));

  auto next = std::ranges::find_if(files, [this](const AuditFile& file) {
    return file_ && is_same_file(*file_, file) && file.size >= offset_;
  });
  if (next == files.end()) {
    if (std::exchange(file_, std::nullopt)) listener.on_reset();
    next = files.begin();
  }
  for (bool resumes = file_.has_value(); next != files.end(); ++next, resumes = false) {
    if (!resumes) offset_ = 0;
    TRY(file_.emplace(std::move(*next)).for_each_line(offset_, [&](const AuditLine& line) {
      if (line.has_newline) {
        listener.on_line(parse_audit_line(line.text));
        offset_ = line.end;
      }
      return Result<>();
    }));
  }
  return {};
}

}  // namespace hubward::store
