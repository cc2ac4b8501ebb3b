#include "tools/api/string_formats.hpp"

#include <algorithm>

#include "base/relative_path.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

using FormattedString = tl::expected<std::string, std::string>;

FormattedString if_so(bool fits, std::string_view text, std::string_view requirement) {
  return fits ? FormattedString(text) : tl::unexpected(std::string(requirement));
}

bool is_one_line(std::string_view text) {
  return std::ranges::none_of(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; });
}

/// Returns whether every part between slashes is non-empty and allowed.
bool has_parts(std::string_view text, bool (*is_allowed)(std::string_view)) {
  return !text.empty() && !text.starts_with('/') && !text.ends_with('/') && !contains(text, "//") &&
         is_one_line(text) && std::ranges::all_of(split(text, '/'), is_allowed);
}

bool is_step_down(std::string_view part) { return part != "." && part != ".."; }

bool is_ref_name(std::string_view text) {
  const auto is_allowed = [](std::string_view part) {
    return !part.starts_with('.') && !part.ends_with(".lock");
  };
  return has_parts(text, is_allowed) &&
         text.find_first_of(" \t~^:?*[\\\x7F") == std::string_view::npos && !contains(text, "..") &&
         !contains(text, "@{") && !text.ends_with('.') && text != "@";
}

bool is_revision(std::string_view text) {
  const std::string_view name = text.substr(0, text.find_first_of("~^"));
  return is_ref_name(name) &&
         text.find_first_not_of("~^0123456789", name.size()) == std::string_view::npos;
}

/// In `pattern`, `9` stands for any digit.
bool consume_like(std::string_view& text, std::string_view pattern) {
  const auto fits = [](char wanted, char c) { return wanted == '9' ? is_digit(c) : wanted == c; };
  if (!std::ranges::equal(pattern, text.substr(0, pattern.size()), fits)) return false;
  text.remove_prefix(pattern.size());
  return true;
}

FormattedString in_time_form(std::string_view text) {
  std::string_view rest = text;
  const bool has_date = consume_like(rest, "9999-99-99");
  if (has_date && rest.empty()) return std::string(text) + "T00:00:00Z";
  const bool has_time = has_date && consume_like(rest, "T99:99:99");
  if (consume_like(rest, ".9")) {
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789"), rest.size()));
  }
  if (has_time && rest.empty()) return std::string(text) + 'Z';
  const bool has_zone =
      consume_like(rest, "Z") || consume_like(rest, "+99:99") || consume_like(rest, "-99:99");
  return if_so(has_time && has_zone && rest.empty(), text,
               "be a date such as 2026-01-31, or a time such as 2026-01-31T12:00:00Z");
}

}  // namespace

FormattedString in_form(std::string_view text, StringFormat form) {
  constexpr std::string_view one_line = "be one line, without control characters";
  constexpr std::string_view no_nul = "contain no NUL character";
  switch (form) {
    case StringFormat::line:
      return if_so(is_one_line(text), text, one_line);
    case StringFormat::phrase: {
      const std::string bare(trim(unmarked(text)));
      return if_so(!bare.empty() && is_one_line(bare), bare,
                   bare.empty() ? "not be empty" : one_line);
    }
    case StringFormat::text:
      return if_so(!contains(text, '\0'), text, no_nul);
    case StringFormat::prose:
      return if_so(!contains(text, '\0'), unmarked(text), no_nul);
    case StringFormat::slug:
      return if_so(
          !text.empty() && text.size() <= 100 && is_made_of(text, "-_.") && is_step_down(text),
          text, "be one name, of letters, digits, `-`, `_` and `.`");
    case StringFormat::ref:
      return if_so(is_ref_name(text), text, "be the name of a branch or tag, as git allows it");
    case StringFormat::revision:
      return if_so(is_revision(text), text, "be a commit's SHA, or the name of a branch or tag");
    case StringFormat::sha:
      return if_so((text.size() == 40 || text.size() == 64) &&
                       lowered(text).find_first_not_of("0123456789abcdef") == std::string::npos,
                   lowered(text), "be a whole SHA, of 40 hexadecimal digits");
    case StringFormat::path:
      return if_so(is_safe_to_write(text), text,
                   "be a path from the repository's root, such as src/a.c, without `..`, `.git` or "
                   "a backslash");
    case StringFormat::place:
      if (text == ".") return "";
      if (!consume_prefix(text, "./")) consume_prefix(text, "/");
      consume_suffix(text, "/");
      return if_so(text.empty() || has_parts(text, is_step_down), text,
                   "be a path from the repository's root, without `..`");
    case StringFormat::time:
      break;
  }
  return in_time_form(text);
}

}  // namespace hubward::api
