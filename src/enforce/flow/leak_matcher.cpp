#include "enforce/flow/leak_matcher.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::enforce {
namespace {

constexpr std::size_t shingle = 16;
constexpr std::size_t stride = 8;
constexpr std::size_t max_compared_bytes = 1_MiB;

/// Maps each byte to its normal form, or to 0 if it is ignored.
constexpr auto normal_forms = [] {
  std::array<char, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    if (is_alphanumeric(c) || byte >= 0x80) table.at(byte) = to_lower(c);
  }
  return table;
}();

char normal_form(char c) { return normal_forms.at(static_cast<unsigned char>(c)); }

std::string normalize(std::string_view text) {
  std::string normalized(text.size() + 1, '\0');
  char* next = normalized.data();
  for (const char c : text) {
    *next = normal_form(c);
    next += static_cast<int>(*next != 0);
  }
  normalized.resize(static_cast<std::size_t>(next - normalized.data()));
  return normalized;
}

/// The hash is stored, so unlike std::hash it has to be the same in every build. Shingles overlap,
/// so the second half is added again at the end; otherwise each half would reveal the next.
std::uint64_t hash_at(const std::string& normalized, std::size_t offset) {
  std::array<std::uint64_t, 2> halves{};
  static_assert(sizeof halves == shingle);
  std::memcpy(halves.data(), &normalized[offset], shingle);
  const std::uint64_t mixed = halves[0] * 0x9E3779B97F4A7C15U;
  const std::uint64_t both = (mixed ^ (mixed >> 32U) ^ halves[1]) * 0xD6E8FEB86659FD93U;
  return ((both ^ (both >> 32U)) * 0x9E3779B97F4A7C15U) + halves[1];
}

bool is_worth_entering(const Path& folder) {
  return folder.filename() != ".git" && folder.filename() != "node_modules";
}

}  // namespace

std::string fingerprints_of(std::string_view text) {
  const std::string normalized = normalize(text);
  std::vector<std::uint64_t> hashes;
  hashes.reserve((normalized.size() / stride) + 1);
  for (std::size_t offset = 0; offset + shingle <= normalized.size(); offset += stride) {
    hashes.push_back(hash_at(normalized, offset));
  }
  if (hashes.empty()) return {};
  hashes.push_back(hash_at(normalized, normalized.size() - shingle));
  std::string bytes(hashes.size() * sizeof(std::uint64_t), '\0');
  std::memcpy(bytes.data(), hashes.data(), bytes.size());
  return bytes;
}

LeakMatcher::LeakMatcher(std::string_view written)
    : written_(written.substr(0, max_compared_bytes)) {
  const std::string normalized = normalize(written_);
  std::vector<std::size_t> origins;
  for (std::size_t at = 0; at < written_.size(); ++at) {
    if (normal_form(written_[at]) != 0) origins.push_back(at);
  }
  for (std::size_t offset = 0; offset + shingle <= normalized.size(); ++offset) {
    spans_.emplace(hash_at(normalized, offset),
                   Span{origins[offset], origins[offset + shingle - 1] + 1});
  }
}

void LeakMatcher::compare(std::string_view fingerprints) {
  has_compared_ |= !fingerprints.empty() && !trim(written_).empty();
  for (std::uint64_t hash = 0; fingerprints.size() >= sizeof hash;
       fingerprints.remove_prefix(sizeof hash)) {
    std::memcpy(&hash, fingerprints.data(), sizeof hash);
    if (const auto found = spans_.find(hash); found != spans_.end()) {
      matches_.push_back(found->second);
    }
  }
}

void LeakMatcher::compare_folder(const Path& folder) {
  if (spans_.empty()) {
    has_compared_ |= !trim(written_).empty();
    return;
  }
  const Deadline deadline(Duration(200));
  std::error_code failure;
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk entry(folder, std::filesystem::directory_options::skip_permission_denied, failure), end;
       !failure && entry != end && deadline.check(); entry.increment(failure)) {
    if (!is_worth_entering(entry->path())) entry.disable_recursion_pending();
    if (std::error_code ignored; entry->is_symlink(ignored) || !entry->is_regular_file(ignored)) {
      continue;
    }
    compare(fingerprints_of(read_named_file(entry->path(), max_compared_bytes).value_or("")));
  }
}

std::vector<std::string> LeakMatcher::take_quotes() {
  constexpr std::size_t margin = 60;
  has_compared_ = false;
  std::ranges::sort(matches_, {}, &Span::begin);
  std::vector<Span> passages;
  for (const Span match : std::exchange(matches_, {})) {
    // A match is extended to the ends of its lines, or as far as the margin goes.
    const std::string_view before =
        written_.substr(0, match.begin).substr(match.begin - std::min(match.begin, margin));
    const std::string_view after = written_.substr(match.end, margin);
    const std::size_t begin = match.begin - before.size() + (before.rfind('\n') + 1);
    const std::size_t end = match.end + std::min(after.find('\n'), after.size());
    const Span whole{first_bytes(written_, begin).size(), first_bytes(written_, end).size()};
    if (!passages.empty() && whole.begin <= passages.back().end + 1) {
      passages.back() = merge_spans(passages.back(), whole);
    } else {
      passages.push_back(whole);
    }
  }
  std::vector<std::string> quotes;
  quotes.reserve(passages.size());
  for (const Span passage : passages) quotes.emplace_back(trim(passage.in(written_)));
  return quotes;
}

}  // namespace hubward::enforce
