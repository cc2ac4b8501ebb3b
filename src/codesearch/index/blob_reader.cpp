#include "codesearch/index/blob_reader.hpp"

#include <algorithm>
#include <limits>

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward::index {
namespace {

constexpr std::size_t chunk_size = 64_KiB;

/// ripgrep reads three bytes to look for a byte order mark, and then at least 8 KiB. It skips a
/// file once a read brings a NUL, but has by then searched the lines of earlier reads.
BlobKind detect_kind(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return BlobKind::opaque;
  const bool is_skipped =
      contains(start.substr(0, 4_KiB), '\0') && !contains(start.substr(0, 3), '\n');
  return is_skipped ? BlobKind::binary : BlobKind::text;
}

bool has_trigrams(BlobKind kind) { return kind == BlobKind::text || kind == BlobKind::partly_text; }

/// Converts sixteen bytes at a time with vector instructions. The buffer's capacity must be rounded
/// up to a multiple of sixteen.
void lower_in_place(char* text, std::size_t size) {
  using Bytes = unsigned char __attribute__((vector_size(16), aligned(1), may_alias));
  for (std::size_t at = 0; at < size; at += sizeof(Bytes)) {
    Bytes& bytes = *reinterpret_cast<Bytes*>(text + at);
    bytes |= static_cast<Bytes>(bytes - 'A' < 26) & ('a' - 'A');
  }
}

}  // namespace

BlobReader::BlobReader()
    : chunk_(chunk_size, '\0'), seen_(trigram_count / 64), found_(max_trigrams + chunk_size) {}

std::optional<Blob> BlobReader::read(const Path& file, const clone::ObjectId& id,
                                     const Deadline& deadline) {
  const Result<Descriptor> source = open_file(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
  struct stat status{};
  if (!source || fstat(source->get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  constexpr std::size_t max_stored_size = std::numeric_limits<decltype(Blob::size)>::max();
  Blob blob{.size = static_cast<std::uint32_t>(std::min(size, max_stored_size))};

  SHA_CTX hash;
  SHA1_Init(&hash);
  const std::string header = fmt::format("blob {}", size);
  SHA1_Update(&hash, header.c_str(), header.size() + 1);

  window_ = blank_window;
  count_ = 0;
  bloom_ = BloomBuilder(size);
  for (std::size_t done = 0; done < size && deadline.check();) {
    const ssize_t count = ::read(source->get(), chunk_.data(), chunk_.size());
    if (count <= 0) break;
    const std::string_view chunk(chunk_.data(), static_cast<std::size_t>(count));
    SHA1_Update(&hash, chunk.data(), chunk.size());
    if (done == 0) blob.kind = detect_kind(chunk);
    done += chunk.size();
    if (!has_trigrams(blob.kind)) continue;
    if (contains(chunk, '\0')) blob.kind = BlobKind::partly_text;
    lower_in_place(chunk_.data(), chunk.size());
    add(chunk);
    bloom_.add(chunk);
    if (count_ > max_trigrams) blob.kind = BlobKind::opaque;
  }
  // This clears `seen_` for the next file.
  for (const Trigram trigram : trigrams()) seen_[trigram / 64] = 0;
  const std::span found(found_.data(), has_trigrams(blob.kind) ? count_ : 0);
  count_ = found.size() - std::ranges::remove_if(found, spans_lines).size();

  SHA1_Final(blob.id.data(), &hash);
  return blob.id == id ? std::optional(blob) : std::nullopt;
}

/// This is the hot loop of a build. It checks no bounds, because a window is always a valid trigram
/// and `found_` has room for a whole chunk.
void BlobReader::add(std::string_view chunk) {
  std::uint64_t* const seen = seen_.data();
  Trigram* next = &found_[count_];
  Trigram window = window_;
  for (const char byte : chunk) {
    window = shifted(window, byte);
    const std::uint64_t bit = std::uint64_t{1} << window % 64;
    if ((seen[window / 64] & bit) != 0) continue;
    seen[window / 64] |= bit;
    *next = window;
    ++next;
  }
  window_ = window;
  count_ = static_cast<std::size_t>(next - found_.data());
}

}  // namespace hubward::index
