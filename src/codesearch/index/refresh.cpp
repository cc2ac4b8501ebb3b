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

Result<Volumes> sound_volumes(const Refresh& refresh, const Deadline& deadline) {
  Volumes volumes;
  for (const std::string& name : TRY(list_folder(refresh.folder))) {
    TRY(deadline.check());
    const Path path = refresh.folder / name;
    const auto known = std::ranges::find(refresh.known, path, &Volume::path);
    const bool is_known = known != refresh.known.end() && (*known)->mapping->is_at(path);
    if (auto volume = is_known ? *known : Volume::open(path)) {
      volumes.push_back(std::move(volume));
    } else {
      TRY(remove_tree(path));
    }
  }
  // A blob that two of them have is then put down to the same one by every process.
  std::ranges::sort(volumes, {}, &Volume::path);
  return volumes;
}

Result<Volumes> without_waste(const Catalog& catalog) {
  const auto is_crumb = [](const auto& volume) { return volume->mapping->size() < crumb_size; };
  const bool sweeps_crumbs = std::ranges::count_if(catalog.volumes(), is_crumb) > most_crumbs;
  Volumes kept;
  for (std::size_t number = 0; const auto& volume : catalog.volumes()) {
    const bool is_worn = catalog.blobs_in_use()[number++] * 2 <= volume->blobs.size();
    if (is_worn || (sweeps_crumbs && is_crumb(volume))) {
      TRY(remove_tree(volume->path));
    } else {
      kept.push_back(volume);
    }
  }
  return kept;
}

}  // namespace

Result<std::shared_ptr<const Catalog>> refreshed(const Refresh& refresh, const Deadline& deadline) {
  // Whatever a link leads to is not ours to clear.
  if (is_present(refresh.folder) && !checkout::is_real_folder(refresh.folder)) {
    TRY(remove_tree(refresh.folder));
  }
  TRY(create_folders(refresh.folder));
  const Descriptor turn =
      TRY(lock_folder(refresh.folder, Locking::exclusive, deadline, refresh.on_delay));
  const auto catalog_of = [&refresh](const Volumes& volumes) {
    return std::make_shared<const Catalog>(refresh.tree, volumes);
  };

  auto catalog = catalog_of(TRY(sound_volumes(refresh, deadline)));
  Volumes volumes = TRY(without_waste(*catalog));
  if (volumes != catalog->volumes()) catalog = catalog_of(volumes);
  if (catalog->unread().empty()) return catalog;

  if (catalog->unread().size() > few_files) refresh.on_delay();
  const Volumes built =
      TRY(build_volumes(refresh.folder, refresh.root, catalog->unread(), deadline));
  volumes.insert(volumes.end(), built.begin(), built.end());
  return catalog_of(volumes);
}

}  // namespace hubward::index
