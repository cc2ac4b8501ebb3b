#include "base/encoding.hpp"

#include <array>
#include <charconv>
#include <span>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "base/text.hpp"

namespace hubward {
namespace {

/// Formatting a digest with fmt would take longer than computing it.
std::string to_hex(std::span<const unsigned char> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(2 * bytes.size(), '0');
  for (auto digit = text.begin(); const unsigned byte : bytes) {
    *digit++ = digits[byte / 16];
    *digit++ = digits[byte % 16];
  }
  return text;
}

}  // namespace

std::string base64(std::string_view bytes) {
  std::string encoded((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return encoded;
}

std::optional<std::string> base64_decoded(std::string_view text) {
  std::string compact(text);
  std::erase_if(compact, is_space);
  std::string_view digits = compact;
  if (!consume_suffix(digits, "==")) consume_suffix(digits, "=");
  if (compact.size() % 4 != 0 || !is_alnum_or(digits, "+/")) return std::nullopt;
  std::string bytes(compact.size() / 4 * 3, '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(compact.data()),
                  static_cast<int>(compact.size()));
  bytes.resize(digits.size() * 3 / 4);
  return bytes;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (is_alphanumeric(c) || contains("-._~", c)) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (contains(text, '%')) {
    decoded += take_until(text, '%');
    const std::string_view digits = text.substr(0, 2);
    unsigned char byte = 0;
    const bool is_escape =
        digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += is_escape ? static_cast<char>(byte) : '%';
    if (is_escape) text.remove_prefix(2);
  }
  return decoded.append(text);
}

std::string sha256_hex(std::string_view bytes, std::string_view more) {
  // The EVP interface loads OpenSSL's providers on first use, which takes two milliseconds.
  SHA256_CTX context;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Update(&context, more.data(), more.size());
  SHA256_Final(digest.data(), &context);
  return to_hex(digest);
}

std::string sha1_hex(std::string_view bytes, std::string_view more) {
  SHA_CTX context;
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1_Init(&context);
  SHA1_Update(&context, bytes.data(), bytes.size());
  SHA1_Update(&context, more.data(), more.size());
  SHA1_Final(digest.data(), &context);
  return to_hex(digest);
}

std::string blob_id(std::string_view bytes, std::size_t id_length) {
  const std::string header = "blob " + std::to_string(bytes.size()) + '\0';
  return id_length == 64 ? sha256_hex(header, bytes) : sha1_hex(header, bytes);
}

}  // namespace hubward
