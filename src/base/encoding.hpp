#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hubward {

std::string base64(std::string_view bytes);

/// Skips white space. Returns nothing for any other invalid character, or for wrong padding.
std::optional<std::string> base64_decoded(std::string_view text);

/// Encodes all but RFC 3986's unreserved characters, so the text is one URL segment or value.
std::string percent_encoded(std::string_view text);

std::string percent_decoded(std::string_view text);

/// Hashes the concatenation of `bytes` and `more`.
std::string sha256_hex(std::string_view bytes, std::string_view more = {});

/// Hashes the concatenation of `bytes` and `more`. Use it only to compute git's object ids.
std::string sha1_hex(std::string_view bytes, std::string_view more = {});

/// Returns the id that git gives a file. `id_length` is 40 for SHA-1 and 64 for SHA-256.
std::string blob_id(std::string_view bytes, std::size_t id_length);

}  // namespace hubward
