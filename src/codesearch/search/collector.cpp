#include "codesearch/search/collector.hpp"

#include "base/descriptor.hpp"

namespace hubward::search {
namespace {

/// Once this much text is held, further matches are left to the next call.
constexpr std::size_t max_buffered_bytes = 16_MiB;
constexpr std::size_t max_context_bytes = 32_KiB;

}  // namespace

bool Collector::add(Line line) {
  if (line.matches && ++seen_ > query_.skip) {
    results_.more = seen_ > query_.skip + query_.limit || bytes_held_ > max_buffered_bytes;
    if (!results_.more) {
      keep_match(std::move(line));
      return true;
    }
  }
  if (continues_results(line) && since_match_ < lines_after_match) {
    line.shown = ++since_match_ == 1 && !line.matches;
    keep(std::move(line));
    return true;
  }
  buffer_context(std::move(line));
  return !results_.more;
}

bool Collector::continues_results(const Line& line) const {
  return !results_.lines.empty() && line.follows(results_.lines.back());
}

void Collector::keep(Line line) {
  bytes_held_ += line.text.size();
  results_.lines.push_back(std::move(line));
}

void Collector::keep_match(Line match) {
  if (!context_.empty() && match.follows(context_.back())) {
    for (Line& line : context_) keep(std::move(line));
  }
  clear_context();
  if (continues_results(match) && !results_.lines.back().matches)
    results_.lines.back().shown = true;
  match.shown = true;
  keep(std::move(match));
  since_match_ = 0;
}

/// Remembers the latest run of lines, in case a wanted match comes next.
void Collector::buffer_context(Line line) {
  if (!context_.empty() && !line.follows(context_.back())) clear_context();
  context_bytes_ += line.text.size() + 1;
  context_.push_back(std::move(line));
  while (context_bytes_ - context_.front().text.size() > max_context_bytes) {
    context_bytes_ -= context_.front().text.size() + 1;
    context_.pop_front();
  }
}

void Collector::clear_context() {
  context_.clear();
  context_bytes_ = 0;
}

}  // namespace hubward::search
