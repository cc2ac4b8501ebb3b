// UTF-8 text, measured and cut by character. Bytes that are no UTF-8 are tolerated everywhere.
#pragma once

#include <string>
#include <string_view>

namespace hubward {

inline constexpr char32_t replacement_character = U'\uFFFD';

/// Removes and returns the first character of a non-empty text; a stray byte gives U+FFFD.
char32_t take_character(std::string_view& text);

/// U+FFFD for a number that is no character.
std::string utf8_of(char32_t character);

bool is_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);

/// The longest prefix of at most `size` bytes that splits no character.
std::string_view first_bytes(std::string_view text, std::size_t size);

/// A control character other than tab and the line ends, or one that Unicode has drawn as nothing.
bool is_invisible(char32_t character);

std::string_view without_byte_order_mark(std::string_view text);

/// `text` in lower case, with compatibility forms (such as full-width letters) made plain, and
/// with accents and invisible characters dropped: what is left of it to a careless reader.
std::string fold_confusables(std::string_view text);

/// `text` made safe for a terminal: control and direction-changing characters, other than newline
/// and tab, are spelt out as `\uXXXX`. JSON stays valid JSON with the same meaning.
std::string printable(std::string_view text);

/// The start of `text`, for quoting in a message; "…" stands for the rest.
std::string abridged(std::string_view text, std::size_t characters = 200);

}  // namespace hubward
