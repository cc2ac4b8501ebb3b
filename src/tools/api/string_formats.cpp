#include "tools/api/string_formats.hpp"

#include <algorithm>

#include "base/relative_path.hpp"
#include "base/text.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

using FormattedString = tl::expected<std::string, std::string>;

FormattedString accept_if(bool is_valid, std::string_view text, std::string_view requirement) {
  return is_valid ? FormattedString(text) : tl::unexpected(std::string(requirement));
}

bool is_one_line(std::string_view text) {
  return std::ranges::none_of(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; });
}

/// Returns whether every part between slashes is non-empty and allowed.
bool has_valid_parts(std::string_view text, bool (*is_allowed)(std::string_view)) {
  return !text.empty() && !text.starts_with('/') && !text.ends_with('/') && !contains(text, "//") &&
         is_one_line(text) && std::ranges::all_of(split(text, '/'), is_allowed);
}

bool is_not_dots(std::string_view part) { return part != "." && part != ".."; }

bool is_ref_name(std::string_view text) {
  const auto is_allowed = [](std::string_view part) {
    return !part.starts_with('.') && !part.ends_with(".lock");
  };
  return has_valid_parts(text, is_allowed) &&
         text.find_first_of(" \t~^:?*[\\\x7F") == std::string_view::npos && !contains(text, "..") &&
         !contains(text, "@{") && !text.ends_with('.') && text != "@";
}

bool is_revision(std::string_view text) {
  const std::string_view name = text.substr(0, text.find_first_of("~^"));
  return is_ref_name(name) &&
         text.find_first_not_of("~^0123456789", name.size()) == std::string_view::npos;
}

/// In `pattern`, `9` stands for any digit.
bool consume_pattern(std::string_view& text, std::string_view pattern) {
  const auto is_valid = [](char wanted, char c) {
    return wanted == '9' ? is_digit(c) : wanted == c;
  };
  if (!std::ranges::equal(pattern, text.substr(0, pattern.size()), is_valid)) return false;
  text.remove_prefix(pattern.size());
  return true;
}

FormattedString check_time(std::string_view text) {
  std::string_view rest = text;
  const bool has_date = consume_pattern(rest, "9999-99-99");
  if (has_date && rest.empty()) return std::string(text) + "T00:00:00Z";
  const bool has_time = has_date && consume_pattern(rest, "T99:99:99");
  if (consume_pattern(rest, ".9")) {
    rest.remove_prefix(std::min(rest.find_first_not_of("0123456789"), rest.size()));
  }
  if (has_time && rest.empty()) return std::string(text) + 'Z';
  const bool has_zone = consume_pattern(rest, "Z") || consume_pattern(rest, "+99:99") ||
                        consume_pattern(rest, "-99:99");
  return accept_if(has_time && has_zone && rest.empty(), text,
                   "be a date such as 2026-01-31, or a time such as 2026-01-31T12:00:00Z");
}

}  // namespace

FormattedString check_format(std::string_view text, StringFormat format) {
  constexpr std::string_view one_line = "be one line, without control characters";
  constexpr std::string_view no_nul = "contain no NUL character";
  switch (format) {
    case StringFormat::line:
      return accept_if(is_one_line(text), text, one_line);
    case StringFormat::phrase: {
      const std::string trimmed(trim(strip_markers(text)));
      return accept_if(!trimmed.empty() && is_one_line(trimmed), trimmed,
                       trimmed.empty() ? "not be empty" : one_line);
    }
    case StringFormat::text:
      return accept_if(!contains(text, '\0'), text, no_nul);
    case StringFormat::prose:
      return accept_if(!contains(text, '\0'), strip_markers(text), no_nul);
    case StringFormat::slug:
      return accept_if(
          !text.empty() && text.size() <= 100 && is_alnum_or(text, "-_.") && is_not_dots(text),
          text, "be one name, of letters, digits, `-`, `_` and `.`");
    case StringFormat::ref:
      return accept_if(is_ref_name(text), text, "be the name of a branch or tag, as git allows it");
    case StringFormat::revision:
      return accept_if(is_revision(text), text,
                       "be a commit's SHA, or the name of a branch or tag");
    case StringFormat::sha:
      return accept_if((text.size() == 40 || text.size() == 64) &&
                           lowered(text).find_first_not_of("0123456789abcdef") == std::string::npos,
                       lowered(text), "be a whole SHA, of 40 hexadecimal digits");
    case StringFormat::path:
      return accept_if(
          is_safe_to_write(text), text,
          "be a path from the repository's root, such as src/a.c, without `..`, `.git` or "
          "a backslash");
    case StringFormat::lenient_path:
      if (text == ".") return "";
      if (!consume_prefix(text, "./")) consume_prefix(text, "/");
      consume_suffix(text, "/");
      return accept_if(text.empty() || has_valid_parts(text, is_not_dots), text,
                       "be a path from the repository's root, without `..`");
    case StringFormat::time:
      break;
  }
  return check_time(text);
}

}  // namespace hubward::api
