#include "codesearch/index/catalog.hpp"

#include <cstring>
#include <unordered_map>

namespace hubward::index {
namespace {

struct IdHash {
  std::size_t operator()(const checkout::ObjectId& id) const noexcept {
    std::size_t start = 0;
    std::memcpy(&start, id.data(), sizeof start);
    return start;
  }
};

}  // namespace

std::shared_ptr<const Volume> Volume::open(const Path& path) {
  Result<std::unique_ptr<Mapping>> mapping = Mapping::open(path);
  std::optional<Segment> segment;
  std::vector<Blob> blobs;
  const auto read = [&](std::string_view bytes) {
    segment = Segment::read(bytes);
    while (segment && blobs.size() < segment->blob_count()) {
      blobs.push_back(segment->blob(blobs.size()));
    }
  };
  if (!mapping || !(*mapping)->look(read) || !segment) return nullptr;
  return std::make_shared<const Volume>(
      Volume{path, *std::move(mapping), *std::move(segment), std::move(blobs)});
}

Catalog::Catalog(std::shared_ptr<const checkout::Tree> tree, Volumes volumes)
    : tree_(std::move(tree)), volumes_(std::move(volumes)), blobs_in_use_(volumes_.size()) {
  struct Known {
    Place place = 0;
    bool is_in_use = false;
  };
  const auto nowhere = static_cast<Place>(volumes_.size() * most_blobs);
  std::unordered_map<checkout::ObjectId, Known, IdHash> known(tree_->entries().size());
  for (Place start = 0; const auto& volume : volumes_) {
    for (Place place = start; const Blob& blob : volume->blobs)
      known.emplace(blob.id, Known{place++});
    start += most_blobs;
  }

  for (const checkout::Entry& entry : tree_->entries()) {
    if (entry.kind != checkout::Kind::file) continue;
    auto& [place, is_in_use] = known.try_emplace(entry.id, Known{nowhere}).first->second;
    const bool is_first_use = !std::exchange(is_in_use, true);
    Blob blob{.nature = Nature::opaque};
    if (place != nowhere) {
      blob = volumes_[place / most_blobs]->blobs[place % most_blobs];
      blobs_in_use_[place / most_blobs] += is_first_use ? 1 : 0;
    } else if (is_first_use) {
      unread_.push_back(&entry);
    }
    if (blob.nature == Nature::binary) continue;
    files_.push_back({entry.path, blob.size, blob.nature != Nature::text});
    places_.push_back(blob.nature == Nature::opaque ? nowhere : place);
    text_size_ += blob.size;
  }
}

std::optional<std::vector<Candidate>> Catalog::candidates(const Plan& plan) const {
  std::vector<BlobSet> selected;
  selected.reserve(volumes_.size() + 1);
  for (const auto& volume : volumes_) {
    const auto select = [&](std::string_view) { selected.push_back(volume->segment.select(plan)); };
    if (!volume->mapping->look(select)) return std::nullopt;
  }
  selected.emplace_back().add(0);

  std::vector<Candidate> found;
  for (std::size_t number = 0; const Place place : places_) {
    if (selected[place / most_blobs].has(place % most_blobs)) found.push_back(files_[number]);
    ++number;
  }
  return found;
}

}  // namespace hubward::index
