#include "tools/api/line_window.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::tools {
namespace {

/// The length of the first `count` lines, or npos if there are fewer line breaks.
std::size_t length_of_lines(std::string_view text, std::int64_t count) {
  std::size_t length = 0;
  for (; count > 0; --count, ++length) {
    length = text.find('\n', length);
    if (length == std::string_view::npos) break;
  }
  return length;
}

}  // namespace

bool LineWindow::feed(std::string_view chunk) {
  // Columns count in the redacted text, which can be shorter.
  const std::size_t wanted = 2 * static_cast<std::size_t>(range_.column) + budget_ + margin;
  while (!chunk.empty() && !has_stopped_) {
    const std::string_view part = chunk.substr(0, std::min(chunk.find('\n'), margin - 1) + 1);
    chunk.remove_prefix(part.size());
    kept_ += part;
    if (line_ >= range_.first) {
      (range_.last && line_ > *range_.last ? bytes_after_range_ : bytes_in_range_) += part.size();
      has_stopped_ = bytes_in_range_ > wanted || bytes_after_range_ > margin;
    } else if (kept_.size() > 2 * margin) {
      first_kept_ += std::ranges::count(kept_.begin(), kept_.end() - margin, '\n');
      kept_.erase(0, kept_.size() - margin);
    }
    if (part.ends_with('\n')) ++line_;
  }
  return !has_stopped_;
}

Result<Excerpt> LineWindow::cut(std::string_view kept, std::size_t budget,
                                std::string_view boundary) const {
  constexpr std::size_t max_token_size = 1_KiB;
  const std::size_t start = length_of_lines(kept, range_.first - first_kept_);
  if (start >= kept.size() && range_.first > 1) {
    const auto lines =
        static_cast<std::size_t>(line_ - (kept.empty() || kept.ends_with('\n') ? 1 : 0));
    return fail(ErrorKind::usage, fmt::format("it has only {}, so it cannot be read from line {}",
                                              pluralize(lines, "line"), range_.first));
  }
  // A secret that the window has cut short would not have been recognised.
  std::string_view text = kept.substr(start);
  if (has_stopped_) text.remove_suffix(std::min(max_token_size, text.size()));
  const std::size_t range_size =
      range_.last ? length_of_lines(text, *range_.last - range_.first + 1) : std::string_view::npos;
  const bool is_complete = !has_stopped_ || range_size != std::string_view::npos;
  text = text.substr(0, range_size);
  text.remove_prefix(
      std::min({static_cast<std::size_t>(range_.column - 1), text.find('\n'), text.size()}));

  Excerpt excerpt;
  if (!is_complete || text.size() > budget) {
    text = first_bytes(text, budget);
    const std::size_t at_boundary = text.rfind(fmt::format("\n{}", boundary));
    const std::size_t end = at_boundary != std::string_view::npos && at_boundary >= budget / 2
                                ? at_boundary
                                : text.rfind('\n');
    if (end != std::string_view::npos) text = text.substr(0, end + 1);
    excerpt.next = {range_.first + std::ranges::count(text, '\n'), range_.last,
                    text.ends_with('\n') ? 1 : range_.column + std::ssize(text)};
    if (excerpt.next->column > LineRange::max_column) {
      excerpt.next = {range_.first + 1, range_.last};
    }
  }
  excerpt.last = range_.first + std::ranges::count(text, '\n') -
                 (text.empty() || text.ends_with('\n') ? 1 : 0);
  excerpt.text = text;
  return excerpt;
}

}  // namespace hubward::tools
