#include "undo/local/stat_cache.hpp"

#include <algorithm>
#include <array>

namespace hubward::undo::local {

Stamp stamp_of(const struct stat& status, std::chrono::system_clock::time_point scan_start) {
  using namespace std::chrono;
  const nanoseconds changed = seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
  const nanoseconds resolution =
      status.st_ctim.tv_nsec == 0 ? milliseconds(2000) : milliseconds(20);
  if (abs(scan_start.time_since_epoch() - changed) < resolution) return 0;

  const auto fields = std::to_array<std::int64_t>(
      {changed.count(), status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
       static_cast<std::int64_t>(status.st_ino), status.st_mode});
  const std::size_t hash =
      std::hash<std::string_view>()({reinterpret_cast<const char*>(fields.data()), sizeof(fields)});
  return static_cast<Stamp>((hash >> 1U) | 1U);
}

const CachedFile* find_item(const Listing& listing, std::string_view name) {
  const auto found = std::ranges::lower_bound(listing, name, std::less(), &CachedFile::name);
  return found != listing.end() && found->name == name ? &*found : nullptr;
}

const CachedFile* find_item(const StatCache& cache, std::string_view path) {
  const auto folder = cache.find(parent_of(path));
  return folder == cache.end() ? nullptr
                               : find_item(folder->second, path.substr(path.rfind('/') + 1));
}

}  // namespace hubward::undo::local
