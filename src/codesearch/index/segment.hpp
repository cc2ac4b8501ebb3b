// One file of an index: which of up to 8,192 blobs hold which trigrams. A blob is known by its git
// id, so what a segment says is true of every commit, and a segment is never rewritten.
//
// Format version 1, in the machine's byte order:
//   Header | Blob × blobs | Term × terms, by trigram | each blob's Bloom filter | each term's list
// A list is a bitmap if it has a bitmap's length. Otherwise it is shorter, and gives in LEB128 how
// many blobs to skip before each one that holds the trigram.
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

inline constexpr std::size_t most_blobs = 8192;

/// One bit for each blob of a segment.
struct BlobSet {
  static constexpr std::size_t bitmap_size(std::size_t blobs) { return (blobs + 7) / 8; }

  [[nodiscard]] bool has(std::size_t blob) const { return (bits[blob / 8] >> blob % 8 & 1) != 0; }
  void add(std::size_t blob) { bits[blob / 8] |= static_cast<std::uint8_t>(1U << blob % 8); }
  [[nodiscard]] bool is_empty() const { return bits == decltype(bits){}; }

  std::array<std::uint8_t, most_blobs / 8> bits{};
};

/// How ripgrep, walking a folder, takes a file.
// NOLINTNEXTLINE(performance-enum-size): a stored Blob must have no padding.
enum class BlobKind : std::uint32_t {
  text,
  /// It is skipped.
  binary,
  /// It has a NUL far in, and is skipped unless a match comes soon enough.
  partly_text,
  /// It has no trigrams here: it is in UTF-16, or holds too many to narrow anything.
  opaque,
};

struct Header {
  static constexpr std::array<char, 8> our_magic = {'h', 'u', 'b', 'w', 'a', 'r', 'd', 'I'};
  static constexpr std::uint32_t our_version = 1;

  std::array<char, 8> magic = our_magic;
  std::uint32_t version = our_version;
  /// The CRC-32 of all that follows it.
  std::uint32_t checksum = 0;
  std::uint32_t blobs = 0;
  std::uint32_t terms = 0;
};

struct Blob {
  clone::ObjectId id{};
  /// 4 GiB for anything larger.
  std::uint32_t size = 0;
  BlobKind blob_kind = BlobKind::text;
  std::uint32_t bloom_size = 0;
};

struct Term {
  Trigram trigram = 0;
  /// Where its list ends, counted from the start of the first.
  std::uint32_t end = 0;
};

std::uint32_t checksum_of(std::string_view segment);

/// Borrows the bytes, and stays within them whatever they are or become.
class Segment {
 public:
  /// Nothing for what is damaged, or no segment of this version.
  static std::optional<Segment> read(std::string_view bytes);

  [[nodiscard]] std::size_t blob_count() const { return blobs_.size() / sizeof(Blob); }
  [[nodiscard]] Blob blob(std::size_t number) const;

  [[nodiscard]] BlobSet select(const Plan& plan) const;

 private:
  [[nodiscard]] std::string_view list_of(Trigram trigram) const;
  [[nodiscard]] BlobSet holding(Trigram trigram) const;
  // Each of these gives those of `blobs` that pass.
  [[nodiscard]] BlobSet by_plan(BlobSet blobs, const Plan& plan) const;
  [[nodiscard]] BlobSet by_lists(BlobSet blobs, std::string_view text) const;
  [[nodiscard]] BlobSet by_sieves(BlobSet blobs, std::string_view text) const;

  std::string_view blobs_;
  std::string_view terms_;
  std::vector<std::string_view> sieves_;
  std::string_view lists_;
};

}  // namespace hubward::index
