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
  if (!mapping || !(*mapping)->with_bytes(read) || !segment) return nullptr;
  return std::make_shared<const MappedSegment>(
      MappedSegment{path, *std::move(mapping), *std::move(segment), std::move(blobs)});
}

Catalog::Catalog(std::shared_ptr<const clone::Tree> tree, MappedSegments segments)
    : tree_(std::move(tree)), segments_(std::move(segments)), blobs_in_use_(segments_.size()) {
  struct Known {
    Position position = 0;
    bool is_in_use = false;
  };
  const auto no_position = static_cast<Position>(segments_.size() * max_blobs);
  std::unordered_map<clone::ObjectId, Known, IdHash> known(tree_->entries().size());
  for (Position start = 0; const auto& mapped : segments_) {
    for (Position position = start; const Blob& blob : mapped->blobs)
      known.emplace(blob.id, Known{position++});
    start += max_blobs;
  }

  for (const clone::Entry& entry : tree_->entries()) {
    if (entry.kind != clone::Kind::file) continue;
    auto& [position, is_in_use] = known.try_emplace(entry.id, Known{no_position}).first->second;
    const bool is_first_use = !std::exchange(is_in_use, true);
    Blob blob{.kind = BlobKind::opaque};
    if (position != no_position) {
      blob = segments_[position / max_blobs]->blobs[position % max_blobs];
      blobs_in_use_[position / max_blobs] += is_first_use ? 1 : 0;
    } else if (is_first_use) {
      unindexed_.push_back(&entry);
    }
    if (blob.kind == BlobKind::binary) continue;
    files_.push_back({entry.path, blob.size, blob.kind != BlobKind::text});
    positions_.push_back(blob.kind == BlobKind::opaque ? no_position : position);
    text_size_ += blob.size;
  }
}

std::optional<std::vector<Candidate>> Catalog::candidates(const Plan& plan) const {
  std::vector<BlobSet> selected;
  selected.reserve(segments_.size() + 1);
  for (const auto& mapped : segments_) {
    const auto select = [&](std::string_view) { selected.push_back(mapped->segment.select(plan)); };
    if (!mapped->mapping->with_bytes(select)) return std::nullopt;
  }
  selected.emplace_back().add(0);

  std::vector<Candidate> found;
  for (std::size_t number = 0; const Position position : positions_) {
    if (selected[position / max_blobs].has(position % max_blobs)) found.push_back(files_[number]);
    ++number;
  }
  return found;
}

}  // namespace hubward::index
