#include "protocols/shell/value_edit.hpp"

#include <algorithm>

#include <fnmatch.h>

#include "base/text.hpp"
#include "protocols/shell/escapes.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

/// Matching tries every substring of the value, so the value has to be short.
constexpr std::size_t max_matched_bytes = 256;

/// The length of the shortest or longest match at one end of `text`.
std::optional<std::size_t> match_at_end(std::string_view text, std::string_view pattern,
                                        bool at_start, bool longest, Budget& budget) {
  for (std::size_t step = 0; step <= text.size(); ++step) {
    const std::size_t length = longest ? text.size() - step : step;
    if (!budget.spend(length + pattern.size())) break;
    if (matches_glob(pattern, text.substr(at_start ? 0 : text.size() - length, length))) {
      return length;
    }
  }
  return std::nullopt;
}

std::string replace_matches(std::string_view value, const ValueEdit& edit, Budget& budget) {
  std::string result;
  while (!value.empty()) {
    const std::size_t length = match_at_end(value, edit.argument, true, true, budget).value_or(0);
    if (length > 0 && !budget.spend(edit.replacement.size())) break;
    result += length > 0 ? edit.replacement : value.substr(0, 1);
    value.remove_prefix(std::max<std::size_t>(length, 1));
    if (length > 0 && edit.operation == "/") break;
  }
  return result.append(value);
}

std::string change_case(std::string value, bool upper, bool all) {
  for (char& c : value) {
    c = to_lower(c);
    if (upper && is_lower(c)) c = static_cast<char>(c - 'a' + 'A');
    if (!all) break;
  }
  return value;
}

std::optional<std::string> try_edit(const std::string& value, const ValueEdit& edit,
                                    Budget& budget) {
  const auto& [operation, argument, replacement] = edit;
  if (operation == "@") {
    if (argument == "Q") return quote_word(value);
    if (argument == "E") return unescaped(value, EscapeDialect::ansi_c);
    if (!contains("ULu", argument)) return std::nullopt;
    return change_case(value, argument != "L", argument != "u");
  }
  if (operation[0] == '^' || operation[0] == ',') {
    if (!argument.empty()) return std::nullopt;
    return change_case(value, operation[0] == '^', operation.size() == 2);
  }
  const bool is_extended = contains(replace_all(argument, "\\(", ""), '(');
  if (!is_known(value) || !is_known(argument) || is_extended) return std::nullopt;
  if (operation == ":") {
    const auto slice = slice_of(argument, value.size());
    return slice ? std::optional(value.substr(slice->first, slice->second)) : std::nullopt;
  }
  if (value.size() > max_matched_bytes || contains(replacement, '&')) return std::nullopt;
  if (operation == "/" || operation == "//") return replace_matches(value, edit, budget);

  const bool at_start = operation.back() == '#';
  const auto length = match_at_end(value, argument, at_start, operation.size() == 2, budget);
  if (!length) return value;
  return at_start ? replacement + value.substr(*length)
                  : value.substr(0, value.size() - *length) + replacement;
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
  return fnmatch(std::string(pattern).c_str(), std::string(text).c_str(), 0) == 0;
}

bool is_glob(std::string_view text) {
  return text.find_first_of("*?") != std::string_view::npos ||
         (contains(text, '[') && text.find(']', text.find('[') + 2) != std::string_view::npos);
}

std::optional<std::pair<std::size_t, std::size_t>> slice_of(std::string_view range,
                                                            std::size_t size) {
  const auto number = [](std::string_view text) {
    text = trim(text);
    if (text.ends_with(')') && consume_prefix(text, "(")) text.remove_suffix(1);
    return text.size() < 10 ? parse_integer(text.empty() ? "0" : text) : std::nullopt;
  };
  const auto whole = static_cast<std::int64_t>(size);
  const bool has_length = contains(range, ':');
  const std::optional<std::int64_t> offset = number(take_until(range, ':'));
  const std::optional<std::int64_t> length = has_length ? number(range) : whole;
  if (!offset || !length) return std::nullopt;
  const std::int64_t begin = *offset < 0 ? whole + *offset : *offset;
  const std::int64_t end = *length < 0 ? whole + *length : std::min(begin + *length, whole);
  if (begin < 0 || end <= begin) return std::pair(0U, 0U);
  return std::pair(static_cast<std::size_t>(begin), static_cast<std::size_t>(end - begin));
}

std::string apply_edit(const std::string& value, const ValueEdit& edit, Budget& budget) {
  if (std::optional<std::string> result = try_edit(value, edit, budget)) return *std::move(result);
  const std::string sources = value + edit.replacement;
  const bool may_hold_options = sources.starts_with('-') || edit.replacement.starts_with('-');
  return derived_from(may_hold_options ? sources + unknown::options : sources);
}

}  // namespace hubward::shell
