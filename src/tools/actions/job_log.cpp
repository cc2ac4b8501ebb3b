#include "tools/actions/job_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::tools::job_log {
namespace {

constexpr std::size_t margin = 16_KiB;
constexpr std::size_t longest_token = 1_KiB;
constexpr std::size_t longest_shown_line = 2000;
constexpr std::size_t length_to_the_second = std::string_view("2026-01-01T00:00:00").size();

/// Returns the most bytes that a line can add to a result.
std::size_t weight_of(std::string_view line) {
  return std::min(line.size(), longest_shown_line) + 1;
}

/// Removes the runner's timestamp from the start of the line, and returns it cut to whole seconds.
std::string_view take_time(std::string_view& line) {
  constexpr std::size_t longest = 32;
  const std::size_t end = line.substr(0, longest).find("Z ");
  if (end == std::string_view::npos || end < length_to_the_second || line[4] != '-' ||
      line[10] != 'T' || !is_digit(line[0])) {
    return {};
  }
  const std::string_view time = line.substr(0, length_to_the_second);
  line.remove_prefix(end + 2);
  return time;
}

/// Returns "" unless the time is in UTC, as the log's timestamps are.
std::string_view time_at(const Json& step, std::string_view field) {
  const std::string_view time = string_at(step, field);
  return time.ends_with('Z') ? time.substr(0, length_to_the_second) : "";
}

void append_without_colours(std::string& plain, std::string_view text) {
  for (std::size_t at = text.find("\x1b["); at != std::string_view::npos; at = text.find("\x1b[")) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 2);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;:?"), text.size()));
    if (!text.empty() && is_letter(text.front())) text.remove_prefix(1);
  }
  plain += text;
}

/// Returns the showable lines of a section, each cut to `max_line_bytes`.
std::vector<std::string> lines_of(const Layout::Stretch& stretch, std::string_view text) {
  std::vector<std::string> lines;
  for (std::int64_t number = stretch.first; number <= stretch.showable.last; ++number) {
    std::string_view line = take_until(text, '\n');
    const bool is_broken = std::ranges::binary_search(stretch.broken, number);
    if (is_broken) {
      take_until(text, '\n');
      line.remove_suffix(std::min(longest_token, line.size()));
    }
    if (number < stretch.showable.first) continue;
    lines.emplace_back(first_bytes(line, longest_shown_line));
    if (is_broken || line.size() > longest_shown_line) lines.back() += " [… line cut]";
  }
  return lines;
}

}  // namespace

void Reader::take(std::string_view piece) {
  while (!piece.empty()) {
    const std::size_t end = piece.find('\n');
    rest_ += piece.substr(0, end);
    if (rest_.size() > 2 * margin) {
      if (head_.empty()) head_ = rest_.substr(0, margin);
      rest_.erase(0, rest_.size() - margin);
    }
    if (end == std::string_view::npos) return;
    piece.remove_prefix(end + 1);
    end_line();
  }
}

void Reader::end_line() {
  if (rest_.ends_with('\r')) rest_.pop_back();
  Line line{.is_broken = !head_.empty()};
  std::string_view start = without_byte_order_mark(line.is_broken ? head_ : rest_);
  const std::string_view time = take_time(start);
  append_without_colours(line.text, start);
  if (line.is_broken) append_without_colours(line.text += '\n', rest_);
  ++count_;
  if (!wanted_.start && !wanted_.failed_step.is_null()) watch_steps(time, line.text);
  head_.clear();
  rest_.clear();

  const std::size_t weight = weight_of(line.text);
  recent_weight_ += weight;
  recent_.push_back(std::move(line));
  // The limit covers both margins, and the lines that overshoot them.
  while (recent_weight_ > wanted_.bytes + (2 * margin) + (4 * longest_shown_line)) {
    recent_weight_ -= weight_of(recent_.front().text);
    recent_.pop_front();
  }
  follow_lead(weight);
}

/// Steps that may fail print errors too, so an error counts only during the failed step.
void Reader::watch_steps(std::string_view time, std::string_view text) {
  if (text.starts_with("##[group]Run ") || text == "Post job cleanup." ||
      text == "Cleaning up orphan processes") {
    end_step(count_ - 1);
  } else if (text.starts_with("##[error]")) {
    const std::string_view from = time_at(wanted_.failed_step, "started_at");
    const std::string_view until = time_at(wanted_.failed_step, "completed_at");
    const bool is_first = !pending_ && lead_text_.empty();
    step_has_failed_ |=
        time.empty() || from.empty() || until.empty() ? is_first : time >= from && time <= until;
  }
}

void Reader::end_step(std::int64_t last) {
  if (std::exchange(step_has_failed_, false)) {
    pending_ = {step_start_, last};
    weight_after_ = 0;
  }
  step_start_ = last + 1;
}

/// Copies the focus section as soon as its trailing margin has been read.
void Reader::follow_lead(std::size_t weight) {
  if (wanted_.start == count_) pending_ = {count_, count_};
  if (!pending_) return;
  if (wanted_.start && count_ - pending_->first < wanted_.lines && weight_inside_ < wanted_.bytes) {
    pending_->last = count_;
    weight_inside_ += weight;
    return;
  }
  weight_after_ += weight;
  if (weight_after_ < margin) return;
  lead_ = copy_recent(*pending_, lead_text_);
  pending_.reset();
}

Layout::Stretch Reader::copy_recent(Range range, std::string& text) const {
  Layout::Stretch stretch{.first = count_ - std::ssize(recent_) + 1, .showable = range};
  text.clear();
  std::size_t weight = 0;
  std::int64_t number = stretch.first;
  for (const Line& line : recent_) {
    if (stretch.first > 1 && weight < margin) {
      stretch.showable.first = std::max(range.first, number + 1);
    }
    if (line.is_broken) stretch.broken.push_back(number);
    text.append(line.text) += '\n';
    weight += weight_of(line.text);
    ++number;
  }
  return stretch;
}

LogBuffer Reader::finish() {
  if (!rest_.empty()) end_line();
  end_step(count_);
  if (pending_) lead_ = copy_recent(*pending_, lead_text_);
  std::string end_text;
  Layout::Stretch end;
  if (!wanted_.start) end = copy_recent({lead_.showable.last + 1, count_}, end_text);
  return {.texts = Json::array({std::move(lead_text_), std::move(end_text)}),
          .layout = {.lead = std::move(lead_),
                     .end = std::move(end),
                     .total_lines = count_,
                     .most_lines = wanted_.lines,
                     .reads_forward = wanted_.start.has_value()}};
}

LogExcerpt Layout::show(const Json& texts, std::size_t room) const {
  LogExcerpt shown;
  std::int64_t count = 0;
  std::size_t size = 0;
  const auto add = [&](const Stretch& stretch, const Json& text) {
    std::vector<std::string> lines = lines_of(stretch, string_at(text, ""));
    if (!reads_forward) std::ranges::reverse(lines);
    std::size_t taken = 0;
    for (; taken < lines.size() && count < most_lines; ++taken, ++count) {
      size += lines[taken].size() + 2;
      if (size > room && count > 0) break;
    }
    if (taken == 0) return;
    lines.resize(taken);
    Range range = stretch.showable;
    if (reads_forward) {
      range.last = range.first + std::ssize(lines) - 1;
    } else {
      range.first = range.last - std::ssize(lines) + 1;
      std::ranges::reverse(lines);
    }
    if (!shown.ranges.empty()) shown.text += '\n';
    if (!shown.ranges.empty() && shown.ranges.back().last + 1 == range.first) {
      shown.ranges.back().last = range.last;
    } else {
      if (!shown.ranges.empty()) shown.text += "[… lines left out]\n";
      shown.ranges.push_back(range);
    }
    shown.text += fmt::to_string(fmt::join(lines, "\n"));
  };
  add(lead, texts.at(0));
  add(end, texts.at(1));
  return shown;
}

}  // namespace hubward::tools::job_log
