#include "store/seen_once.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.hpp"

namespace hubward::store {
namespace {

/// Returns 0, or the errno if the file was not created.
int create_marker(const Path& file) {
  const Descriptor made(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR));
  return made ? 0 : errno;
}

void prune_markers(const Path& folder, std::chrono::system_clock::time_point now) {
  const auto today = std::chrono::floor<std::chrono::days>(now).time_since_epoch().count();
  if (create_marker(folder / fmt::format("pruned-{}", today)) != 0) return;
  const std::time_t oldest = std::chrono::system_clock::to_time_t(now - marker_lifetime);
  for (const std::string& name : list_folder(folder).value_or(std::vector<std::string>())) {
    const Path file = folder / name;
    struct stat status{};
    if (lstat(file.c_str(), &status) == 0 && status.st_mtime < oldest) unlink(file.c_str());
  }
}

}  // namespace

bool is_first_time(const Path& folder, std::string_view key,
                   std::chrono::system_clock::time_point now) {
  constexpr std::size_t name_length = 32;
  const Path file = folder / sha256_hex(key).substr(0, name_length);
  int failure = create_marker(file);
  if (failure == ENOENT && create_folders(folder)) failure = create_marker(file);
  if (failure == 0) prune_markers(folder, now);
  return failure != EEXIST;
}

}  // namespace hubward::store
