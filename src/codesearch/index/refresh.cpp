#include "codesearch/index/refresh.hpp"

#include <algorithm>

#include "codesearch/clone/metadata.hpp"
#include "codesearch/index/build.hpp"

namespace hubward::index {
namespace {

/// Each update leaves a small segment, and each segment costs every search a little.
constexpr std::size_t crumb_size = 1_MiB;
constexpr std::ptrdiff_t most_crumbs = 16;
/// Reading this many files takes about as long as a search that scans them.
constexpr std::size_t few_files = 512;

Result<MappedSegments> valid_segments(const Refresh& refresh, const Deadline& deadline) {
  MappedSegments mapped_segments;
  for (const std::string& name : TRY(list_folder(refresh.folder))) {
    TRY(deadline.check());
    const Path path = refresh.folder / name;
    const auto known = std::ranges::find(refresh.known, path, &MappedSegment::path);
    const bool is_known = known != refresh.known.end() && (*known)->mapping->is_at(path);
    if (auto mapped = is_known ? *known : MappedSegment::open(path)) {
      mapped_segments.push_back(std::move(mapped));
    } else {
      TRY(remove_tree(path));
    }
  }
  // Sorting makes every process attribute a duplicated blob to the same segment.
  std::ranges::sort(mapped_segments, {}, &MappedSegment::path);
  return mapped_segments;
}

Result<MappedSegments> without_waste(const Catalog& catalog) {
  const auto is_crumb = [](const auto& mapped) { return mapped->mapping->size() < crumb_size; };
  const bool sweeps_crumbs =
      std::ranges::count_if(catalog.mapped_segments(), is_crumb) > most_crumbs;
  MappedSegments kept;
  for (std::size_t number = 0; const auto& mapped : catalog.mapped_segments()) {
    const bool is_worn = catalog.blobs_in_use()[number++] * 2 <= mapped->blobs.size();
    if (is_worn || (sweeps_crumbs && is_crumb(mapped))) {
      TRY(remove_tree(mapped->path));
    } else {
      kept.push_back(mapped);
    }
  }
  return kept;
}

}  // namespace

Result<std::shared_ptr<const Catalog>> refreshed(const Refresh& refresh, const Deadline& deadline) {
  // The target of a symlink is not ours to clear.
  if (is_present(refresh.folder) && !clone::is_real_folder(refresh.folder)) {
    TRY(remove_tree(refresh.folder));
  }
  TRY(create_folders(refresh.folder));
  const Descriptor turn =
      TRY(lock_folder(refresh.folder, Locking::exclusive, deadline, refresh.on_delay));
  const auto catalog_of = [&refresh](const MappedSegments& mapped_segments) {
    return std::make_shared<const Catalog>(refresh.tree, mapped_segments);
  };

  auto catalog = catalog_of(TRY(valid_segments(refresh, deadline)));
  MappedSegments mapped_segments = TRY(without_waste(*catalog));
  if (mapped_segments != catalog->mapped_segments()) catalog = catalog_of(mapped_segments);
  if (catalog->unread().empty()) return catalog;

  if (catalog->unread().size() > few_files) refresh.on_delay();
  const MappedSegments built =
      TRY(build_segments(refresh.folder, refresh.root, catalog->unread(), deadline));
  mapped_segments.insert(mapped_segments.end(), built.begin(), built.end());
  return catalog_of(mapped_segments);
}

}  // namespace hubward::index
