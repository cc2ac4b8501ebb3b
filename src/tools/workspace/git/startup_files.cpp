#include "tools/workspace/git/startup_files.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>
#include <sys/stat.h>

namespace hubward::git {
namespace {

constexpr std::size_t largest_kept_text = 1_MiB;
constexpr int most_symlinks = 40;

StartupFiles::Time::duration span_of(const timespec& time) {
  return std::chrono::ceil<StartupFiles::Time::duration>(std::chrono::seconds(time.tv_sec) +
                                                         std::chrono::nanoseconds(time.tv_nsec));
}

StartupFiles::Time change_time(const struct stat& status) {
#ifdef __APPLE__
  return StartupFiles::Time(span_of(status.st_ctimespec));
#else
  return StartupFiles::Time(span_of(status.st_ctim));
#endif
}

/// Linux stamps files by a clock that lags up to a tick, so by the exact time a file written a
/// moment from now could pass for old. The start is put back to that clock's reading, though not
/// to before this process can have begun.
StartupFiles::Time start_by_the_file_clock() {
  const StartupFiles::Time now = std::chrono::system_clock::now();
#ifdef CLOCK_REALTIME_COARSE
  timespec lagging{};
  timespec worked{};
  if (clock_gettime(CLOCK_REALTIME_COARSE, &lagging) == 0 &&
      clock_gettime(CLOCK_THREAD_CPUTIME_ID, &worked) == 0) {
    return std::max(StartupFiles::Time(span_of(lagging)), now - span_of(worked));
  }
#endif
  return now;
}

/// Resolves `path` from `current` like the kernel. Returns nothing if a symlink is not older.
std::optional<Path> follow_old_links(Path place, const Path& path, StartupFiles::Time start,
                                     int& links_left) {
  for (const Path& part : path) {
    const Path next = (place / part).lexically_normal();
    struct stat status{};
    if (lstat(next.c_str(), &status) != 0) return std::nullopt;
    if (!S_ISLNK(status.st_mode)) {
      place = next;
      continue;
    }
    std::error_code failure;
    const Path target = std::filesystem::read_symlink(next, failure);
    if (failure || change_time(status) >= start || --links_left < 0) return std::nullopt;
    const std::optional<Path> reached = follow_old_links(place, target, start, links_left);
    if (!reached) return std::nullopt;
    place = *reached;
  }
  return place;
}

}  // namespace

std::optional<Version> Version::of(const Path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  Version version{.is_executable = (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0};
  if (static_cast<std::size_t>(status.st_size) <= largest_kept_text) {
    if (Result<std::string> text = read_file(file, largest_kept_text)) {
      version.text = *std::move(text);
      return version;
    }
  }
  version.stamp =
      fmt::format("{} {}", status.st_ino, change_time(status).time_since_epoch().count());
  return version;
}

StartupFiles::StartupFiles() : start_(start_by_the_file_clock()) {}

bool StartupFiles::predates_start(const Path& path) const {
  int links_left = most_symlinks;
  const std::optional<Path> real = follow_old_links("/", path, start_, links_left);
  struct stat status{};
  return real && lstat(real->c_str(), &status) == 0 && change_time(status) < start_;
}

template <typename Value, typename Read>
std::optional<Value> StartupFiles::recall(std::map<Path, Value>& known, const Path& path,
                                          const Read& read) {
  const Path key = path.lexically_normal();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known.find(key); found != known.end()) return found->second;
  }
  // The ctime is checked last, so that the check covers what was read.
  std::optional<Value> value = read(path);
  if (!value || !predates_start(path)) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  return known.try_emplace(key, *std::move(value)).first->second;
}

std::optional<Version> StartupFiles::file(const Path& path) {
  return recall(files_, path, Version::of);
}

std::optional<StartupFiles::Names> StartupFiles::folder(const Path& path) {
  return recall(folders_, path, [](const Path& folder) -> std::optional<Names> {
    Result<Names> names = list_folder(folder);
    if (!names) return std::nullopt;
    return *std::move(names);
  });
}

void StartupFiles::accept(const Path& path, const std::optional<Version>& version) {
  const Path key = path.lexically_normal();
  const Names earlier = folder(key.parent_path()).value_or(Names());
  const std::scoped_lock lock(mutex_);
  Names& names = folders_.try_emplace(key.parent_path(), earlier).first->second;
  std::erase(names, key.filename().native());
  files_.erase(key);
  if (!version) return;
  names.push_back(key.filename());
  files_.emplace(key, *version);
}

}  // namespace hubward::git
