// A segment is one file of an index, and maps trigrams to up to 8,192 blobs. Blobs are identified
// by their git ids, so a segment is valid for every commit and is never rewritten.
//
// Format version 1, in the machine's byte order:
//   Header | Blob × blobs | Term × terms, by trigram | each blob's Bloom filter | each term's list
// A posting list is a bitmap if it has a bitmap's length. Otherwise it is shorter, and gives in
// LEB128 how many blobs to skip before each one that contains the trigram.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "codesearch/clone/tree.hpp"
#include "codesearch/index/plan.hpp"
#include "codesearch/index/trigram.hpp"

namespace hubward::index {

inline constexpr std::size_t max_blobs = 8192;

/// A BlobSet has one bit for each blob of a segment.
struct BlobSet {
  static constexpr std::size_t bitmap_size(std::size_t blobs) { return (blobs + 7) / 8; }

  [[nodiscard]] bool has(std::size_t blob) const { return (bits[blob / 8] >> blob % 8 & 1) != 0; }
  void add(std::size_t blob) { bits[blob / 8] |= static_cast<std::uint8_t>(1U << blob % 8); }
  [[nodiscard]] bool is_empty() const { return bits == decltype(bits){}; }

  std::array<std::uint8_t, max_blobs / 8> bits{};
};

/// Says how ripgrep treats a file when it walks a folder.
// NOLINTNEXTLINE(performance-enum-size): a stored Blob must have no padding.
enum class BlobKind : std::uint32_t {
  text,
  /// ripgrep skips the file.
  binary,
  /// The file has a late NUL, so ripgrep skips it unless a match comes early enough.
  partly_text,
  /// The file has no trigrams in the index: it is UTF-16, or has too many to be selective.
  opaque,
};

struct Header {
  static constexpr std::array<char, 8> expected_magic = {'h', 'u', 'b', 'w', 'a', 'r', 'd', 'I'};
  static constexpr std::uint32_t current_version = 1;

  std::array<char, 8> magic = expected_magic;
  std::uint32_t version = current_version;
  /// The checksum is the CRC-32 of everything after it.
  std::uint32_t checksum = 0;
  std::uint32_t blobs = 0;
  std::uint32_t terms = 0;
};

struct Blob {
  clone::ObjectId id{};
  /// The size is capped at 4 GiB.
  std::uint32_t size = 0;
  BlobKind kind = BlobKind::text;
  std::uint32_t bloom_size = 0;
};

struct Term {
  Trigram trigram = 0;
  /// The term's posting list ends at this offset from the start of the first list.
  std::uint32_t end = 0;
};

std::uint32_t checksum_of(std::string_view segment);

/// A Segment borrows its bytes, and stays in bounds even if they are corrupt or change.
class Segment {
 public:
  /// Returns nullopt if the bytes are damaged or are not a segment of this version.
  static std::optional<Segment> read(std::string_view bytes);

  [[nodiscard]] std::size_t blob_count() const { return blobs_.size() / sizeof(Blob); }
  [[nodiscard]] Blob blob(std::size_t number) const;

  [[nodiscard]] BlobSet select(const Plan& plan) const;

 private:
  [[nodiscard]] std::string_view posting_list(Trigram trigram) const;
  [[nodiscard]] BlobSet blobs_with(Trigram trigram) const;
  // Each filter returns the subset of `blobs` that may match.
  [[nodiscard]] BlobSet filter_by_plan(BlobSet blobs, const Plan& plan) const;
  [[nodiscard]] BlobSet filter_by_trigrams(BlobSet blobs, std::string_view text) const;
  [[nodiscard]] BlobSet filter_by_bloom(BlobSet blobs, std::string_view text) const;

  std::string_view blobs_;
  std::string_view terms_;
  std::vector<std::string_view> blooms_;
  std::string_view lists_;
};

}  // namespace hubward::index
