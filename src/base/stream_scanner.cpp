#include "base/stream_scanner.hpp"

#include <algorithm>

#include "base/descriptor.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

constexpr std::size_t window_size = 1_MiB;
/// Windows overlap by more than the longest secret.
constexpr std::size_t overlap = 32_KiB;

}  // namespace

void StreamScanner::add(std::string_view piece) {
  buffer_ += piece;
  if (buffer_.size() >= window_size + overlap) scan(buffer_.size() - overlap);
}

std::vector<FoundSecret> StreamScanner::finish() {
  scan(buffer_.size());
  buffer_.clear();
  has_started_ = false;
  line_ = 1;
  return std::exchange(found_, {});
}

void StreamScanner::scan(std::size_t size) {
  if (!std::exchange(has_started_, true)) {
    is_utf16_ = buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF");
    is_binary_ = !is_utf16_ && contains(std::string_view(buffer_).substr(0, 8_KiB), '\0');
  }
  const bool is_last = size == buffer_.size();
  // Without its zero bytes, ASCII in UTF-16 reads as such.
  if (is_utf16_) size -= std::min(size, std::erase(buffer_, '\0'));
  if (is_last) size = buffer_.size();

  const std::string_view text = buffer_;
  std::size_t counted = 0;
  const auto count_lines_to = [&](std::size_t end) {
    line_ += static_cast<std::size_t>(std::ranges::count(text.substr(counted, end - counted), '\n'));
    counted = end;
  };
  // In a binary file, too many byte sequences look like a password.
  for (const SecretMatch& match : is_binary_ ? redactor_.find_all(text) : redactor_.scan(text)) {
    if (match.begin >= size) break;
    const std::string_view value = text.substr(match.begin, match.end - match.begin);
    if (found_.size() >= (match.is_certain ? 2 : 1) * max_findings ||
        std::ranges::count(found_, value, &FoundSecret::value) > 0) {
      continue;
    }
    count_lines_to(match.begin);
    found_.push_back({std::string(value), match.kind, match.is_certain, line_});
  }
  if (is_last) return;
  count_lines_to(size);
  buffer_.erase(0, size);
}

}  // namespace hubward
