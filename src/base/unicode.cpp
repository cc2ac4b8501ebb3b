#include "base/unicode.hpp"

#include <array>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <utf8proc.h>

#include "base/text.hpp"

namespace hubward {
namespace {

const utf8proc_uint8_t* as_utf8(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_terminal_control(char32_t c) {
  const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c <= 0x9F);
  return control || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto size = utf8proc_iterate(as_utf8(text), std::ssize(text), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? static_cast<char32_t>(character) : replacement_character;
}

std::string utf8_of(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto code = static_cast<utf8proc_int32_t>(character);
  if (!utf8proc_codepoint_valid(code)) return utf8_of(replacement_character);
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
}

bool is_invisible(char32_t character) {
  if (character == '\t' || character == '\n' || character == '\r') return false;
  const utf8proc_property_t* property =
      utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
  const bool is_annotation = character >= 0xFFF9 && character <= 0xFFFB;
  // The library has no entry for the tags that are not assigned.
  const bool is_tag = character >= 0xE0000 && character <= 0xE0FFF;
  return property->ignorable != 0 || property->category == UTF8PROC_CATEGORY_CC || is_annotation ||
         is_tag;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t before = text.size();
    if (take_character(text) == replacement_character && before - text.size() == 1) return false;
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  if (text.size() <= count) return text;
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string_view first_bytes(std::string_view text, std::size_t size) {
  const auto continues = [text](std::size_t at) {
    return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
  };
  for (int steps = 0; steps < 3 && size > 0 && continues(size); ++steps) --size;
  return text.substr(0, size);
}

std::string_view without_byte_order_mark(std::string_view text) {
  consume_prefix(text, "\xEF\xBB\xBF");
  return text;
}

std::string fold_confusables(std::string_view text) {
  constexpr int options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                          UTF8PROC_IGNORE | UTF8PROC_STRIPMARK | UTF8PROC_LUMP;
  utf8proc_uint8_t* mapped = nullptr;
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enum holds bit flags.
  const auto flags = static_cast<utf8proc_option_t>(options);
  const auto size = utf8proc_map(as_utf8(text), std::ssize(text), &mapped, flags);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  return size > 0 ? std::string(mapped, mapped + size) : std::string();
}

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t character = take_character(text);
    if (is_terminal_control(character)) {
      result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character));
    } else if (character == replacement_character) {
      result += "\uFFFD";
    } else {
      result += before.substr(0, before.size() - text.size());
    }
  }
  return result;
}

std::string abridged(std::string_view text, std::size_t characters) {
  std::string_view start = first_characters(text, characters);
  if (start.size() == text.size()) return std::string(text);
  // Half a word could be half a secret, which the redactor would no longer recognise.
  while (!start.empty() && is_alnum_or(start.substr(start.size() - 1), "_-.+=%")) {
    start.remove_suffix(1);
  }
  return fmt::format("{}…", start);
}

}  // namespace hubward
