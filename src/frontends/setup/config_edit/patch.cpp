#include "frontends/setup/config_edit/patch.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::setup {
namespace {

/// Returns the span `whole` as it was before the splices, all of which lie within it.
std::string original_text(std::string_view text, Span whole, std::span<const Splice> splices) {
  std::string old;
  for (const auto& [inserted, removed] : splices) {
    old.append(Span{whole.begin, inserted.begin}.in(text)).append(removed);
    whole.begin = inserted.end;
  }
  return old.append(whole.in(text));
}

/// Leaves out blank lines, and the commas that merely join our text to the user's.
std::string marked_lines(char mark, std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (!trim(line).empty() && trim(line) != ",") lines += fmt::format("{} {}\n", mark, line);
  }
  return lines;
}

}  // namespace

void Patch::replace(Span span, std::string_view with) {
  const auto first = std::ranges::find_if(
      splices_, [&](const Splice& each) { return each.inserted.end >= span.begin; });
  const auto last = std::find_if(
      first, splices_.end(), [&](const Splice& each) { return each.inserted.begin > span.end; });
  Span whole = span;
  for (auto each = first; each != last; ++each) whole = merge_spans(whole, each->inserted);

  const auto moved = [&](std::size_t at) { return at + with.size() - (span.end - span.begin); };
  Splice merged{{whole.begin, moved(whole.end)}, original_text(text_, whole, {first, last})};
  for (auto each = last; each != splices_.end(); ++each) {
    each->inserted = {moved(each->inserted.begin), moved(each->inserted.end)};
  }
  text_.replace(span.begin, span.end - span.begin, with);
  const auto position = splices_.erase(first, last);
  if (merged.inserted.in(text_) != merged.removed) splices_.insert(position, std::move(merged));
}

std::string_view Patch::line_break() const { return contains(text_, "\r\n") ? "\r\n" : "\n"; }

std::string Patch::diff() const {
  std::string diff;
  for (const auto& [inserted, removed] : splices_) {
    const std::string lines = marked_lines('-', removed) + marked_lines('+', inserted.in(text_));
    if (lines.empty()) continue;
    const std::size_t start = text_.find_first_not_of(",\r\n", inserted.begin);
    diff += fmt::format("@@ line {}\n{}", line_number(text_, std::min(start, inserted.end)), lines);
  }
  return diff;
}

std::string revert_splices(std::string_view text, std::span<const Splice> splices) {
  return original_text(text, {0, text.size()}, splices);
}

std::size_t line_number(std::string_view text, std::size_t at) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, at), '\n'));
}

}  // namespace hubward::setup
