#include "store/audit/files.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward::store {
namespace {

/// hubward writes no longer line.
constexpr std::size_t max_line_bytes = 256_KiB;
constexpr std::size_t chunk_bytes = 64_KiB;
/// This is well within the time that an agent gives its hook.
constexpr Duration lock_timeout{2000};
constexpr int spin_tries = 64;

Result<Descriptor> open_or_create(const Path& path, int flags) {
  flags |= O_NONBLOCK | O_NOCTTY;
  Result<Descriptor> file = open_file(path, flags);
  if (file || file.error().kind != ErrorKind::not_found || (flags & O_CREAT) == 0) return file;
  TRY(create_folders(path.parent_path()));
  return open_file(path, flags);
}

/// A writer holds the lock for microseconds, and `lock` would sleep for a millisecond.
Result<Descriptor> lock_with_spin(Descriptor file, LockMode mode, const Path& path) {
  for (int tries = 0; tries < spin_tries; ++tries, sched_yield()) {
    if (flock(file.get(), (mode == LockMode::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) {
      return file;
    }
  }
  Result<Descriptor> locked = lock(std::move(file), mode, Deadline(lock_timeout));
  if (locked) return locked;
  return fail(ErrorKind::failed,
              fmt::format("cannot lock {}: {}", path.native(), locked.error().cause));
}

}  // namespace

Path anchor_file(const Path& log) { return Path(log).replace_extension(".anchor"); }

Path older_file(const Path& log, std::int64_t number) {
  return Path(log).replace_extension(fmt::format(".{:06}{}", number, log.extension().native()));
}

Result<std::vector<std::int64_t>> older_numbers(const Path& log) {
  std::vector<std::int64_t> numbers;
  if (!is_present(log.parent_path())) return numbers;
  for (const std::string& name : TRY(list_folder(log.parent_path()))) {
    std::string_view rest = name;
    take_until(rest, '.');
    const std::int64_t number = parse_integer(take_until(rest, '.')).value_or(0);
    if (number > 0 && number < INT32_MAX && older_file(log, number).filename() == name) {
      numbers.push_back(number);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

Result<AuditFile> AuditFile::open(const Path& path, int flags, std::optional<LockMode> mode) {
  Descriptor file = TRY(open_or_create(path, flags));
  if (mode) file = TRY(lock_with_spin(std::move(file), *mode, path));
  struct stat status{};
  if (fstat(file.get(), &status) != 0) return fail_with_errno("read", path.native());
  if (!S_ISREG(status.st_mode)) {
    return fail(ErrorKind::failed, fmt::format("{} is not a regular file", path.native()));
  }
  if ((flags & O_CREAT) != 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    fchmod(file.get(), S_IRUSR | S_IWUSR);
  }
  return AuditFile{path, std::move(file), static_cast<std::size_t>(status.st_size)};
}

Result<std::string> AuditFile::read(std::size_t offset, std::size_t count) const {
  std::string bytes(std::min(count, size - std::min(offset, size)), '\0');
  const ssize_t got =
      pread(descriptor.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (got < 0) return fail_with_errno("read", path.native());
  bytes.resize(static_cast<std::size_t>(got));
  return bytes;
}

Result<> AuditFile::for_each_line(std::size_t offset,
                                  const std::function<Result<>(const AuditLine&)>& visit) const {
  std::string line;
  while (offset < size) {
    const std::string chunk = TRY(read(offset, chunk_bytes));
    if (chunk.empty()) break;
    offset += chunk.size();
    for (std::string_view rest = chunk; !rest.empty();) {
      const bool has_newline = contains(rest, '\n');
      line += take_until(rest, '\n').substr(0, max_line_bytes - line.size());
      if (!has_newline) break;
      TRY(visit({line, offset - rest.size(), true}));
      line.clear();
    }
  }
  if (line.empty()) return {};
  return visit({line, offset, false});
}

}  // namespace hubward::store
