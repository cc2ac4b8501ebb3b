#include "codesearch/search/literal_search.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "base/secret_formats.hpp"
#include "base/text.hpp"

namespace hubward::search {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// Beyond this, ripgrep's single pass is faster than a pass for each.
constexpr std::size_t max_literals = 4;
constexpr std::ptrdiff_t max_groups = 8;

bool is_word_byte(char c) { return is_alphanumeric(c) || c == '_'; }
bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }

std::size_t find_bytes(std::string_view text, std::string_view part, std::size_t from) {
  text.remove_prefix(std::min(from, text.size()));
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found == nullptr
             ? none
             : from + static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

/// `matches` has the offset of the first match in each matching line.
std::vector<Line> with_context(const std::string& path, std::string_view text,
                               const std::vector<std::size_t>& matches) {
  const std::size_t before =
      find_bytes(text, pem_prefix, 0) == none ? lines_after_match : lines_before_match;
  std::vector<Line> lines;
  std::size_t done = 0;
  std::size_t number = 1;
  const auto add_line = [&] {
    std::string_view rest = text.substr(done);
    lines.push_back({.path = path, .number = number++, .text = std::string(take_line(rest))});
    done = text.size() - rest.size();
  };
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const std::size_t start = start_of_line(text, matches[index]);
    std::size_t first = start;
    for (std::size_t count = 0; count < before && first > done; ++count)
      first = start_of_line(text, first - 1);
    number += static_cast<std::size_t>(std::ranges::count(text.substr(done, first - done), '\n'));
    done = first;
    while (done <= start) add_line();
    lines.back().matches = true;
    lines.back().match_offset = matches[index] - start;
    const std::size_t next =
        index + 1 < matches.size() ? start_of_line(text, matches[index + 1]) : text.size();
    for (std::size_t count = 0; count < lines_after_match && done < next; ++count) add_line();
  }
  return lines;
}

}  // namespace

/// Appends the character or the `\b` that `pattern` starts with. Returns false for anything else.
bool LiteralSearch::Literal::take_from(std::string_view& pattern) {
  constexpr std::string_view operators = R"(\.+*?()|[]{}^$)";
  if (consume_prefix(pattern, "\\b")) {
    (text.empty() ? starts_word : ends_word) = true;
    return true;
  }
  const bool is_escaped = consume_prefix(pattern, "\\");
  const char c = pattern.empty() ? '\0' : pattern.front();
  if (c < ' ' || c > '~' || contains(operators, c) != is_escaped || ends_word) return false;
  text += c;
  pattern.remove_prefix(1);
  return true;
}

/// Adds each text that `start` followed by `pattern` can match. Returns false if there are too
/// many.
bool LiteralSearch::add(Literal start, std::string_view pattern, bool is_last_choice) {
  while (!pattern.empty() && pattern.front() != '|' && pattern.front() != '(') {
    if (!start.take_from(pattern)) return false;
  }
  if (consume_prefix(pattern, "(")) {
    const std::size_t end = pattern.find(')');
    std::string_view choices = pattern.substr(0, end);
    if (end == none || !is_alnum_or(choices, "_|") || contains(fmt::format("|{}|", choices), "||"))
      return false;
    while (!choices.empty()) {
      Literal longer = start;
      for (std::string_view choice = take_until(choices, '|'); !choice.empty();) {
        if (!longer.take_from(choice)) return false;
      }
      if (!add(std::move(longer), pattern.substr(end + 1), is_last_choice && choices.empty()))
        return false;
    }
    return true;
  }
  literals_.push_back(std::move(start));
  if (literals_.size() > max_literals) return false;
  return !is_last_choice || !consume_prefix(pattern, "|") || add({}, pattern, true);
}

std::optional<LiteralSearch> LiteralSearch::parse(std::string_view pattern) {
  LiteralSearch search;
  if (std::ranges::count(pattern, '(') > max_groups || !search.add({}, pattern, true))
    return std::nullopt;
  const auto is_plain = [](const Literal& literal) {
    return !literal.text.empty() && (!literal.starts_word || is_word_byte(literal.text.front())) &&
           (!literal.ends_word || is_word_byte(literal.text.back()));
  };
  if (!std::ranges::all_of(search.literals_, is_plain)) return std::nullopt;
  return search;
}

/// Returns `none` if there is no match, and nothing if that depends on a letter beyond ASCII.
std::optional<std::size_t> LiteralSearch::find(const Literal& literal, std::string_view text,
                                               std::size_t from) {
  for (std::size_t at = find_bytes(text, literal.text, from); at != none;
       at = find_bytes(text, literal.text, at + 1)) {
    const std::size_t end = at + literal.text.size();
    const char before = literal.starts_word && at > 0 ? text[at - 1] : ' ';
    const char after = literal.ends_word && end < text.size() ? text[end] : ' ';
    if (!is_ascii_byte(before) || !is_ascii_byte(after)) return std::nullopt;
    if (!is_word_byte(before) && !is_word_byte(after)) return at;
  }
  return none;
}

std::optional<std::vector<Line>> LiteralSearch::lines_in(const std::string& path,
                                                         std::string_view text,
                                                         std::size_t max_matches) const {
  if (text.starts_with("\xEF\xBB\xBF") || text.starts_with("\xFF\xFE") ||
      text.starts_with("\xFE\xFF") || text.ends_with('\r'))
    return std::nullopt;
  std::vector<std::size_t> matches;
  std::vector<std::optional<std::size_t>> next(literals_.size());
  for (std::size_t from = 0; matches.size() < max_matches;
       from = end_of_line(text, matches.back())) {
    for (std::size_t index = 0; index < next.size(); ++index) {
      if (next[index] < from) next[index] = find(literals_[index], text, from);
      if (!next[index]) return std::nullopt;
    }
    const std::size_t first = std::ranges::min(next).value_or(none);
    if (first == none) break;
    matches.push_back(first);
  }
  return matches.empty() ? std::vector<Line>() : with_context(path, text, matches);
}

}  // namespace hubward::search
