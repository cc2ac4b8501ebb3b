#include "codesearch/index/segment.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <ranges>
#include <utility>

#include <zlib.h>

#include "codesearch/index/bloom_filter.hpp"

namespace hubward::index {
namespace {

static_assert(sizeof(Header) == 24 && sizeof(Blob) == 32 && sizeof(Term) == 8);

template <typename Record>
Record record_at(std::string_view table, std::size_t number) {
  Record record;
  std::memcpy(&record, &table[number * sizeof record], sizeof record);
  return record;
}

// These have a fixed length and no branch, so the compiler makes vector instructions of them.

void intersect(BlobSet& kept, const BlobSet other) {
  for (std::size_t at = 0; at < kept.bits.size(); ++at) kept.bits[at] &= other.bits[at];
}

void unite(BlobSet& kept, const BlobSet other) {
  for (std::size_t at = 0; at < kept.bits.size(); ++at) kept.bits[at] |= other.bits[at];
}

}  // namespace

std::uint32_t checksum_of(std::string_view segment) {
  segment.remove_prefix(offsetof(Header, blobs));
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(segment.data()), segment.size()));
}

std::optional<Segment> Segment::read(std::string_view bytes) {
  if (bytes.size() < sizeof(Header)) return std::nullopt;
  const auto header = record_at<Header>(bytes, 0);
  const std::size_t blobs_size = header.blobs * sizeof(Blob);
  const std::size_t terms_size = header.terms * sizeof(Term);
  const std::string_view body = bytes.substr(sizeof header);
  if (header.magic != Header::expected_magic || header.version != Header::current_version ||
      header.blobs > max_blobs || blobs_size + terms_size > body.size() ||
      header.checksum != checksum_of(bytes)) {
    return std::nullopt;
  }
  Segment segment;
  segment.blobs_ = body.substr(0, blobs_size);
  segment.terms_ = body.substr(blobs_size, terms_size);
  std::string_view rest = body.substr(blobs_size + terms_size);
  while (segment.blooms_.size() < header.blobs) {
    const std::size_t size = segment.blob(segment.blooms_.size()).bloom_size;
    if (size > rest.size()) return std::nullopt;
    segment.blooms_.push_back(std::exchange(rest, rest.substr(size)).substr(0, size));
  }
  segment.lists_ = rest;
  return segment;
}

Blob Segment::blob(std::size_t number) const { return record_at<Blob>(blobs_, number); }

std::string_view Segment::posting_list(Trigram trigram) const {
  const auto term = [this](std::uint32_t number) { return record_at<Term>(terms_, number); };
  const auto numbers =
      std::views::iota(0U, static_cast<std::uint32_t>(terms_.size() / sizeof(Term)));
  const auto found = std::ranges::partition_point(
      numbers, [&](std::uint32_t number) { return term(number).trigram < trigram; });
  if (found == numbers.end() || term(*found).trigram != trigram) return {};
  const std::string_view up_to_its_end = lists_.substr(0, term(*found).end);
  const std::size_t start = *found == 0 ? 0 : term(*found - 1).end;
  return up_to_its_end.substr(std::min(start, up_to_its_end.size()));
}

BlobSet Segment::blobs_with(Trigram trigram) const {
  const std::string_view list = posting_list(trigram);
  BlobSet blobs;
  if (list.size() == BlobSet::bitmap_size(blob_count())) {
    std::ranges::copy(list, blobs.bits.begin());
    return blobs;
  }
  // No gap needs more than two bytes.
  for (std::size_t at = 0, blob = 0; at < list.size(); ++blob) {
    const std::size_t low = static_cast<unsigned char>(list[at++]);
    blob += low % 128;
    if (low >= 128 && at < list.size()) blob += static_cast<unsigned char>(list[at++]) * 128UL;
    if (blob >= max_blobs) break;
    blobs.add(blob);
  }
  return blobs;
}

BlobSet Segment::select(const Plan& plan) const {
  BlobSet all;
  all.bits.fill(0xFF);
  return filter_by_plan(all, plan);
}

BlobSet Segment::filter_by_plan(BlobSet blobs, const Plan& plan) const {
  if (blobs.is_empty()) return blobs;
  if (plan.join == Plan::Join::any) {
    BlobSet found;
    for (const std::string& text : plan.texts)
      unite(found, filter_by_bloom(filter_by_trigrams(blobs, text), text));
    for (const Plan& part : plan.parts) unite(found, filter_by_plan(blobs, part));
    return found;
  }
  // Bloom filters come last, because each remaining blob costs a cache miss.
  for (const std::string& text : plan.texts) blobs = filter_by_trigrams(blobs, text);
  for (const Plan& part : plan.parts) blobs = filter_by_plan(blobs, part);
  for (const std::string& text : plan.texts) blobs = filter_by_bloom(blobs, text);
  return blobs;
}

BlobSet Segment::filter_by_trigrams(BlobSet blobs, std::string_view text) const {
  for (const Trigram trigram : trigrams_of(text)) {
    if (blobs.is_empty()) break;
    intersect(blobs, blobs_with(trigram));
  }
  return blobs;
}

BlobSet Segment::filter_by_bloom(BlobSet blobs, std::string_view text) const {
  const BloomQuery query(text);
  if (!query.is_selective() || blobs.is_empty()) return blobs;
  BlobSet kept;
  for (std::size_t blob = 0; blob < blooms_.size(); ++blob) {
    if (blobs.has(blob) && query.may_match(blooms_[blob])) kept.add(blob);
  }
  return kept;
}

}  // namespace hubward::index
