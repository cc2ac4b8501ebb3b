#include "codesearch/index/refresh.hpp"

#include <algorithm>

#include "codesearch/clone/metadata.hpp"
#include "codesearch/index/build.hpp"

namespace hubward::index {
namespace {

/// Each update leaves a small segment, and each segment costs every search a little.
constexpr std::size_t small_segment_size = 1_MiB;
constexpr std::ptrdiff_t max_small_segments = 16;
/// Reading this many files takes about as long as a search that scans them.
constexpr std::size_t few_files = 512;

Result<MappedSegments> valid_segments(const RefreshRequest& request, const Deadline& deadline) {
  MappedSegments segments;
  for (const std::string& name : TRY(list_folder(request.folder))) {
    TRY(deadline.check());
    const Path path = request.folder / name;
    const auto known = std::ranges::find(request.known, path, &MappedSegment::path);
    const bool is_known = known != request.known.end() && (*known)->mapping->is_current_file(path);
    if (auto mapped = is_known ? *known : MappedSegment::open(path)) {
      segments.push_back(std::move(mapped));
    } else {
      TRY(remove_tree(path));
    }
  }
  // Sorting makes every process attribute a duplicated blob to the same segment.
  std::ranges::sort(segments, {}, &MappedSegment::path);
  return segments;
}

Result<MappedSegments> prune_segments(const Catalog& catalog) {
  const auto is_small = [](const auto& mapped) {
    return mapped->mapping->size() < small_segment_size;
  };
  const bool merges_small =
      std::ranges::count_if(catalog.segments(), is_small) > max_small_segments;
  MappedSegments kept;
  for (std::size_t number = 0; const auto& mapped : catalog.segments()) {
    const bool is_stale = catalog.blobs_in_use()[number++] * 2 <= mapped->blobs.size();
    if (is_stale || (merges_small && is_small(mapped))) {
      TRY(remove_tree(mapped->path));
    } else {
      kept.push_back(mapped);
    }
  }
  return kept;
}

}  // namespace

Result<std::shared_ptr<const Catalog>> refresh_index(const RefreshRequest& request,
                                                     const Deadline& deadline) {
  // The target of a symlink is not ours to clear.
  if (is_present(request.folder) && !clone::is_real_folder(request.folder)) {
    TRY(remove_tree(request.folder));
  }
  TRY(create_folders(request.folder));
  const Descriptor folder_lock =
      TRY(lock_folder(request.folder, LockMode::exclusive, deadline, request.on_delay));
  const auto catalog_of = [&request](const MappedSegments& segments) {
    return std::make_shared<const Catalog>(request.tree, segments);
  };

  auto catalog = catalog_of(TRY(valid_segments(request, deadline)));
  MappedSegments segments = TRY(prune_segments(*catalog));
  if (segments != catalog->segments()) catalog = catalog_of(segments);
  if (catalog->unindexed().empty()) return catalog;

  if (catalog->unindexed().size() > few_files) request.on_delay();
  const MappedSegments built =
      TRY(build_segments(request.folder, request.root, catalog->unindexed(), deadline));
  segments.insert(segments.end(), built.begin(), built.end());
  return catalog_of(segments);
}

}  // namespace hubward::index
