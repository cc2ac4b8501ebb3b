#include "codesearch/search/collector.hpp"

#include "base/descriptor.hpp"

namespace hubward::search {
namespace {

/// Once this much text is held, further matches are left to the next call.
constexpr std::size_t most_bytes_held = 16_MiB;
constexpr std::size_t enough_bytes_before_match = 32_KiB;

}  // namespace

bool Collector::take(Line line) {
  if (line.matches && ++seen_ > query_.skip) {
    hits_.more = seen_ > query_.skip + query_.limit || bytes_held_ > most_bytes_held;
    if (!hits_.more) {
      keep_match(std::move(line));
      return true;
    }
  }
  if (continues_hits(line) && since_match_ < lines_after_match) {
    line.shown = ++since_match_ == 1 && !line.matches;
    keep(std::move(line));
    return true;
  }
  set_aside(std::move(line));
  return !hits_.more;
}

bool Collector::continues_hits(const Line& line) const {
  return !hits_.lines.empty() && line.follows(hits_.lines.back());
}

void Collector::keep(Line line) {
  bytes_held_ += line.text.size();
  hits_.lines.push_back(std::move(line));
}

void Collector::keep_match(Line match) {
  if (!aside_.empty() && match.follows(aside_.back())) {
    for (Line& line : aside_) keep(std::move(line));
  }
  clear_aside();
  if (continues_hits(match) && !hits_.lines.back().matches) hits_.lines.back().shown = true;
  match.shown = true;
  keep(std::move(match));
  since_match_ = 0;
}

/// Remembers the latest run of lines, in case a wanted match comes next.
void Collector::set_aside(Line line) {
  if (!aside_.empty() && !line.follows(aside_.back())) clear_aside();
  bytes_aside_ += line.text.size() + 1;
  aside_.push_back(std::move(line));
  while (bytes_aside_ - aside_.front().text.size() > enough_bytes_before_match) {
    bytes_aside_ -= aside_.front().text.size() + 1;
    aside_.pop_front();
  }
}

void Collector::clear_aside() {
  aside_.clear();
  bytes_aside_ = 0;
}

}  // namespace hubward::search
