#include "codesearch/index/segment_builder.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace hubward::index {
namespace {

using Postings = std::vector<std::uint32_t>;

constexpr std::uint32_t half_word = 1U << 16U;
/// Below this size, a comparison sort is faster than a counting sort.
constexpr std::size_t min_for_counting_sort = 4096;

/// The sort is stable, so each trigram's blobs stay in order.
void sort_by_trigram(Postings& postings) {
  if (postings.size() < min_for_counting_sort) {
    std::ranges::sort(postings);
    return;
  }
  std::vector<std::uint32_t> starts(half_word);
  for (const std::uint32_t posting : postings) ++starts[posting / half_word];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  Postings sorted(postings.size());
  for (const std::uint32_t posting : postings) sorted[starts[posting / half_word]++] = posting;
  postings = std::move(sorted);
}

template <typename Record>
std::string_view bytes_of(std::span<const Record> records) {
  return {reinterpret_cast<const char*>(records.data()), records.size_bytes()};
}

void append_list(std::string& lists, std::span<const std::uint32_t> postings,
                 std::size_t bitmap_size) {
  const std::size_t start = lists.size();
  if (postings.size() < bitmap_size) {
    for (std::uint32_t next = 0; const std::uint32_t posting : postings) {
      const std::uint32_t gap = posting % half_word - next;
      next += gap + 1;
      if (gap >= 128) lists += static_cast<char>(128 + gap % 128);
      lists += static_cast<char>(gap >= 128 ? gap / 128 : gap);
    }
    if (lists.size() - start < bitmap_size) return;
    lists.resize(start);
  }
  BlobSet blobs;
  for (const std::uint32_t posting : postings) blobs.add(posting % half_word);
  lists += bytes_of<std::uint8_t>(blobs.bits).substr(0, bitmap_size);
}

}  // namespace

void SegmentBuilder::add(Blob blob, std::span<const Trigram> trigrams, std::string_view bloom) {
  const auto number = static_cast<std::uint32_t>(blobs_.size());
  blob.bloom_size = static_cast<std::uint32_t>(bloom.size());
  blobs_.push_back(blob);
  blooms_ += bloom;
  for (const Trigram trigram : trigrams) {
    buckets_[trigram / half_word].push_back(trigram % half_word * half_word + number);
  }
  posting_count_ += trigrams.size();
}

std::string SegmentBuilder::finish() {
  std::vector<Term> terms;
  std::string lists;
  for (Trigram first_byte = 0; first_byte < buckets_.size(); ++first_byte) {
    Postings postings = std::exchange(buckets_[first_byte], {});
    sort_by_trigram(postings);
    for (auto start = postings.begin(); start != postings.end();) {
      const std::uint32_t other_bytes = *start / half_word;
      const auto end = std::find_if(start, postings.end(), [other_bytes](std::uint32_t posting) {
        return posting / half_word != other_bytes;
      });
      append_list(lists, {start, end}, BlobSet::bitmap_size(blobs_.size()));
      terms.push_back(
          {first_byte * half_word + other_bytes, static_cast<std::uint32_t>(lists.size())});
      start = end;
    }
  }

  Header header{.blobs = static_cast<std::uint32_t>(blobs_.size()),
                .terms = static_cast<std::uint32_t>(terms.size())};
  std::string segment(bytes_of<Header>({&header, 1}));
  segment.append(bytes_of<Blob>(blobs_)).append(bytes_of<Term>(terms));
  segment.append(std::exchange(blooms_, {})).append(lists);
  header.checksum = checksum_of(segment);
  std::memcpy(segment.data(), &header, sizeof header);
  blobs_.clear();
  posting_count_ = 0;
  return segment;
}

}  // namespace hubward::index
