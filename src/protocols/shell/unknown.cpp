#include "protocols/shell/unknown.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "base/text.hpp"

namespace hubward::shell {
namespace {

/// A reference is its kind, this mark, and its number in these digits.
constexpr char reference_mark = '\xF9';
constexpr std::string_view reference_digits = "\xF5\xF6\xF7\xF8";

}  // namespace

bool is_known(std::string_view text) { return std::ranges::none_of(text, is_unknown); }

std::string_view known_prefix(std::string_view text) {
  return {text.begin(), std::ranges::find_if(text, is_unknown)};
}

std::string_view known_suffix(std::string_view text) {
  return {std::ranges::find_if(text | std::views::reverse, is_unknown).base(), text.end()};
}

std::string_view known_components(std::string_view path) {
  const std::string_view known = known_prefix(path);
  return known.size() == path.size() ? known : known.substr(0, known.rfind('/'));
}

std::string as_glob(std::string_view text) {
  std::string glob(text);
  std::ranges::replace_if(glob, is_unknown, '*');
  return glob;
}

std::string Reference::text() const {
  std::string digits;
  for (std::size_t rest = number; rest > 0; rest /= reference_digits.size()) {
    digits.insert(digits.begin(), reference_digits[rest % reference_digits.size()]);
  }
  return std::string{kind, reference_mark} + digits;
}

std::string replace_references(std::string_view text,
                               const std::function<std::string(Reference)>& replacement) {
  std::string result;
  for (std::size_t mark = text.find(reference_mark, 1); mark != std::string_view::npos;
       mark = text.find(reference_mark, 1)) {
    Reference reference{text[mark - 1]};
    result += text.substr(0, mark - 1);
    for (text.remove_prefix(mark + 1); !text.empty() && contains(reference_digits, text.front());
         text.remove_prefix(1)) {
      reference.number =
          (reference.number * reference_digits.size()) + reference_digits.find(text.front());
    }
    result += replacement(reference);
  }
  return result += text;
}

std::string references_in(std::string_view text) {
  std::string references;
  if (!contains(text, reference_mark)) return references;
  std::set<std::size_t> seen;
  replace_references(text, [&](Reference reference) {
    if (is_unknown(reference.kind) && seen.insert(reference.number).second) {
      references += reference.text();
    }
    return std::string();
  });
  return references;
}

std::string derived_from(std::string_view text) {
  for (const char kind : {unknown::secret, unknown::environment, unknown::options}) {
    if (contains(text, kind)) return kind + references_in(text);
  }
  return unknown::text + references_in(text);
}

bool has_derived_reference(std::string_view text) {
  const std::string outline = replace_references(text, [](Reference /*reference*/) { return "&"; });
  return std::ranges::adjacent_find(
             outline, [](char a, char b) { return is_unknown(a) && b == '&'; }) != outline.end();
}

char placeholder_for(std::string_view variable) {
  constexpr auto hints =
      std::to_array<std::string_view>({"arg", "args", "argv", "extra", "flag", "flags", "force",
                                       "mode", "opt", "option", "options", "opts", "params"});
  if (variable == "@" || variable == "*") return unknown::options;
  const std::string name = lowered(variable);
  return std::ranges::find_first_of(hints, split(name, '_')) == hints.end() ? unknown::text
                                                                            : unknown::options;
}

std::string for_display(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (!is_unknown(c)) {
      result += c;
    } else if (!result.ends_with("…")) {
      result += "…";
    }
  }
  return result;
}

}  // namespace hubward::shell
