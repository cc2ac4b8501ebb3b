#include "tools/output/untrusted_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_author_size = 80;
constexpr std::size_t max_bare_name = 24;
constexpr std::size_t max_bare_phrase = 40;
constexpr std::size_t max_bare_url = 100;
constexpr std::ptrdiff_t max_bare_words = 3;

bool is_opening_bracket(char32_t c) {
  constexpr std::u32string_view lookalikes =
      U"\u02C2\u1438\u2039\u2329\u276C\u276E\u27E8\u3008\uFE64\uFF1C";
  return c == '<' || (c > 0x7F && lookalikes.find(c) != std::u32string_view::npos);
}

/// Whether the letters of `text` start with those of the marker's name. It stops at the next
/// bracket, so no byte is looked at twice.
bool starts_with_marker_name(std::string_view text) {
  std::string_view expected = "untrustedusertext";
  // Letters of other scripts can pass for Latin ones. Up to half may stand in like that.
  std::size_t lookalikes_left = expected.size() / 2;
  while (!text.empty() && !expected.empty()) {
    const std::string_view before = text;
    const char32_t character = take_character(text);
    if (is_opening_bracket(character)) return false;
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    const std::string plain = character < 0x80 ? lowered(bytes) : fold_confusables(bytes);
    if (character >= 0x370 && character < 0x530 && lookalikes_left > 0) {  // Greek and Cyrillic.
      --lookalikes_left;
      expected.remove_prefix(1);
      continue;
    }
    if (plain == ">") return false;
    for (const char letter : plain) {
      if (!is_alphanumeric(letter) || expected.empty()) continue;
      if (letter != expected.front()) return false;
      expected.remove_prefix(1);
    }
  }
  return expected.empty();
}

/// The author as an attribute value, from which nothing can break out.
std::string attribute(std::string_view author) {
  if (author.empty()) return "?";
  std::string value(author.substr(0, max_author_size));
  std::ranges::replace_if(
      value, [](char c) { return !is_alphanumeric(c) && !contains("-_./[]", c); }, '?');
  return value;
}

bool needs_marker(std::string_view text, TextKind kind) {
  if (kind == TextKind::name) return text.size() > max_bare_name || !is_alnum_or(text, "-_./:+#");
  return kind != TextKind::phrase || !is_harmless(text);
}

}  // namespace

bool is_harmless(std::string_view text) {
  if (text.starts_with("https://") || text.starts_with("http://")) {
    return text.size() <= max_bare_url && is_alnum_or(text, "-_./:~#");
  }
  consume_suffix(text, "@users.noreply.github.com");
  if (text.size() > max_bare_phrase || std::ranges::count(text, ' ') >= max_bare_words) {
    return false;
  }
  while (!text.empty()) {
    const std::string_view first = text.substr(0, 1);
    const char32_t character = take_character(text);
    const bool is_allowed = character < 0x80
                                ? is_alnum_or(first, " -_./:+#@()[],'&")
                                : !is_invisible(character) && character != replacement_character;
    if (!is_allowed) return false;
  }
  return true;
}

std::string add_markers(std::string_view text, std::string_view author) {
  return fmt::format("<{0} author=\"{1}\">\n{2}\n</{0}>", untrusted_tag_name, attribute(author),
                     text);
}

std::string strip_markers(std::string_view text) {
  if (!contains(text, untrusted_tag_name)) return std::string(text);
  const std::string opening = fmt::format("<{} author=\"", untrusted_tag_name);
  std::string bare;
  for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening)) {
    const std::size_t length = text.substr(at, opening.size() + max_author_size + 3).find("\">\n");
    const bool is_tag = length != std::string_view::npos;
    bare += text.substr(0, is_tag ? at : at + 1);
    text.remove_prefix(is_tag ? at + length + 3 : at + 1);
  }
  return replace_all(bare.append(text), fmt::format("\n</{}>", untrusted_tag_name), "");
}

Replacements marker_escapes(std::string_view text) {
  Replacements brackets;
  for (std::string_view rest = text; !rest.empty();) {
    if (const char next = rest.front(); next != '<' && static_cast<unsigned char>(next) < 0x80) {
      rest.remove_prefix(1);
      continue;
    }
    const std::size_t at = text.size() - rest.size();
    if (is_opening_bracket(take_character(rest)) && starts_with_marker_name(rest))
      brackets.push_back({at, text.size() - rest.size(), "&lt;"});
  }
  return brackets;
}

bool escape_markers(std::string& text) { return replace_each(text, marker_escapes(text)); }

Marked mark_untrusted(Json& result, std::span<const ItemSpec> specs, std::string_view repository,
                      Marking marking) {
  Marked marked;
  for_each_string(result, [&](std::string& text) { marked.is_escaped |= escape_markers(text); });
  const auto mark = [&](std::string& text, const TextField& field, std::string_view author) {
    if (text.empty()) {
      text = field.if_empty;
    } else if (needs_marker(text, field.kind) && marking == Marking::each_text) {
      text = add_markers(text, author);
    } else if (needs_marker(text, field.kind)) {
      const std::string name = attribute(author);
      marked.author = marked.author.empty() || marked.author == name ? name : "several";
    }
  };
  for_each_item(result, specs, repository, [&](const Item& item) {
    for (const TextField& field : item.spec.texts) {
      for_each_at(item.value, field.path, [&](Json& value) {
        for_each_string(value, [&](std::string& text) { mark(text, field, item.author); });
      });
    }
    if (!item.spec.shown_as.empty() && item.value.is_object()) {
      item.value = Json(member(item.value, item.spec.shown_as));
    }
  });
  return marked;
}

}  // namespace hubward::api
