#include "base/stream_scanner.hpp"

#include <algorithm>

#include "base/byte_search.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

/// A secret that starts before the last bytes of a window also ends within it.
constexpr std::size_t max_secret_size = 32_KiB;
/// A window starts with this much of the last one, since what precedes a value shows it as secret.
constexpr std::size_t context_size = 4_KiB;

}  // namespace

void StreamScanner::add(std::string_view piece) {
  while (!piece.empty()) {
    if (window_.size() == window_size) scan(max_secret_size);
    const std::string_view part = piece.substr(0, window_size - window_.size());
    window_ += part;
    piece.remove_prefix(part.size());
  }
}

std::vector<FoundSecret> StreamScanner::finish() {
  scan(0);
  window_.clear();
  done_ = 0;
  line_ = 1;
  encoding_.reset();
  values_.clear();
  return std::exchange(found_, {});
}

StreamScanner::Encoding StreamScanner::encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return Encoding::utf16;
  return contains(start.substr(0, 8_KiB), '\0') ? Encoding::binary : Encoding::text;
}

void StreamScanner::scan(std::size_t held_back) {
  if (!encoding_) encoding_ = encoding_of(window_);
  // Without its zero bytes, ASCII in UTF-16 reads as such.
  if (encoding_ == Encoding::utf16) std::erase(window_, '\0');
  if (window_.size() <= done_ + held_back) return;

  const std::string_view text = window_;
  const std::size_t end = text.size() - held_back;
  const auto advance_to = [&](std::size_t at) {
    line_ += count_line_breaks(text.substr(done_, at - done_));
    done_ = at;
  };
  // In a binary file, too many byte sequences look like a password.
  for (const SecretMatch& match :
       encoding_ == Encoding::binary ? redactor_.find_all(text) : redactor_.scan(text)) {
    if (match.begin < done_ || match.begin >= end) continue;
    if (found_.size() >= (match.is_certain ? 2 : 1) * max_findings) continue;
    const std::string_view value = text.substr(match.begin, match.end - match.begin);
    if (values_.contains(value)) continue;
    values_.emplace(value);
    advance_to(match.begin);
    found_.push_back({std::string(value), match.kind, match.is_certain, line_});
  }
  if (held_back == 0) return;
  advance_to(end);
  done_ = std::min(end, context_size);
  window_.erase(0, end - done_);
}

}  // namespace hubward
