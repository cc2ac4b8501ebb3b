// These helpers measure and cut UTF-8 text by character. All of them tolerate invalid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace hubward {

inline constexpr char32_t replacement_character = U'\uFFFD';

/// Removes and returns the first character of a non-empty text; a stray byte gives U+FFFD.
char32_t take_character(std::string_view& text);

/// Encodes U+FFFD for an invalid code point.
std::string utf8_of(char32_t character);

bool is_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);

/// Returns the longest prefix of at most `size` bytes that splits no character.
std::string_view first_bytes(std::string_view text, std::size_t size);

/// Matches control characters except tab, CR and LF, and those that Unicode does not render.
bool is_invisible(char32_t character);

std::string_view without_byte_order_mark(std::string_view text);

/// Returns `text` as a careless reader sees it: in lower case, with compatibility forms (such as
/// full-width letters) normalised, and without accents and invisible characters.
std::string fold_confusables(std::string_view text);

/// Makes `text` safe for a terminal: control and bidirectional characters, other than newline and
/// tab, are escaped as `\uXXXX`. JSON stays valid JSON with the same meaning.
std::string printable(std::string_view text);

/// Returns the start of `text` for quoting in a message, with "…" in place of the rest.
std::string abridged(std::string_view text, std::size_t characters = 200);

}  // namespace hubward
