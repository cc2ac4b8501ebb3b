#include "codesearch/index/catalog.hpp"

#include <cstring>
#include <unordered_map>

namespace hubward::index {
namespace {

struct IdHash {
  std::size_t operator()(const clone::ObjectId& id) const noexcept {
    std::size_t start = 0;
    std::memcpy(&start, id.data(), sizeof start);
    return start;
  }
};

}  // namespace

std::shared_ptr<const MappedSegment> MappedSegment::open(const Path& path) {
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
  return std::make_shared<const MappedSegment>(
      MappedSegment{path, *std::move(mapping), *std::move(segment), std::move(blobs)});
}

Catalog::Catalog(std::shared_ptr<const clone::Tree> tree, MappedSegments mapped_segments)
    : tree_(std::move(tree)),
      mapped_segments_(std::move(mapped_segments)),
      blobs_in_use_(mapped_segments_.size()) {
  struct Known {
    Place place = 0;
    bool is_in_use = false;
  };
  const auto nowhere = static_cast<Place>(mapped_segments_.size() * most_blobs);
  std::unordered_map<clone::ObjectId, Known, IdHash> known(tree_->entries().size());
  for (Place start = 0; const auto& mapped : mapped_segments_) {
    for (Place place = start; const Blob& blob : mapped->blobs)
      known.emplace(blob.id, Known{place++});
    start += most_blobs;
  }

  for (const clone::Entry& entry : tree_->entries()) {
    if (entry.kind != clone::Kind::file) continue;
    auto& [place, is_in_use] = known.try_emplace(entry.id, Known{nowhere}).first->second;
    const bool is_first_use = !std::exchange(is_in_use, true);
    Blob blob{.blob_kind = BlobKind::opaque};
    if (place != nowhere) {
      blob = mapped_segments_[place / most_blobs]->blobs[place % most_blobs];
      blobs_in_use_[place / most_blobs] += is_first_use ? 1 : 0;
    } else if (is_first_use) {
      unread_.push_back(&entry);
    }
    if (blob.blob_kind == BlobKind::binary) continue;
    files_.push_back({entry.path, blob.size, blob.blob_kind != BlobKind::text});
    places_.push_back(blob.blob_kind == BlobKind::opaque ? nowhere : place);
    text_size_ += blob.size;
  }
}

std::optional<std::vector<Candidate>> Catalog::candidates(const Plan& plan) const {
  std::vector<BlobSet> selected;
  selected.reserve(mapped_segments_.size() + 1);
  for (const auto& mapped : mapped_segments_) {
    const auto select = [&](std::string_view) { selected.push_back(mapped->segment.select(plan)); };
    if (!mapped->mapping->look(select)) return std::nullopt;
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
