#include "base/secret_examples.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/byte_search.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

// All of these are in lower case, as the values are when they are compared.

constexpr PrefixList example_markers(std::to_array<std::string_view>({
    "example",
    "placeholder",
    "redacted",
    "your_",
    "your-",
    // The bodies of the tokens in GitHub's documentation.
    "16c7e42f292c6912e7710c838347ae178b4a",
    "1b4a2e77838347a7e420ce178f2e7c6912e169246c34e1ccbf66c46812d16d5b1a9dc86a1498",
    "e72e16c7e42f292c6912e7710c838347ae178b4a",
    "1234567890abcdef1234567890abcdef1234567890abcdef",
    "1234567890abcdef1234567890abcdef",
    "0a1b2c3d4e5f6g7h8i9j0k_abcdefghijklmnopqrstuvwxyz",
    "bf3jgzdx3p5pmexlnd6ts6fcwo6",
    "abtlwhouluvaxgtryu7oc2876qj2o",
    // The token in the documentation of Telegram's Bot API.
    "aahdqtcvch1vgwjxfseofsas0k5paldsaw",
    // The starts of the payloads of jwt.io's sample, RFC 7519's and Supabase's local keys.
    "eyjzdwiioiixmjm0nty3odkwii",
    "eyjpc3mioijqb2uil",
    "eyjpc3mioijzdxbhymfzzs1kzw1vii",
    // The account key of Azure's storage emulator, and RFC 7617's Aladdin.
    "eby8vdm02xnocqflquwjpllmetlcdxj1ouzft50usrz6ifsufq2uvercz4i6tq",
    "qwxhzgrpbjpvcgvuihnlc2ftzq",
    // The tokens and the client's secret in RFC 6749 and RFC 6750.
    "2yotnfzfejr1zcsicmwpaa",
    "tgzv3jokf0xg5qx2tlkwia",
    "7fjfp0zbr1ktdrbnfvdmiw",
    "gx1fbat3bv",
    "mf_9.b5f-4.1jqm",
}));

/// A value that contains one of these is a placeholder.
constexpr PrefixList placeholder_markers(std::to_array<std::string_view>({
    "changeme", "change_me", "change-me", "changethis", "changeit", "replace",  "insert", "dummy",
    "fake",     "mock",      "sample",    "test",       "demo",     "invalid",  "wrong",  "your",
    "_here",    "-here",     "todo",      "notreal",    "not-a-",   "not_a_",   "foobar", "xxx",
    "***",      "...",       "…",         "1234567",    "abcdefg",  "deadbeef",
}));

/// A value that consists mostly of these is a default or a description. Of two words with the same
/// prefix, the longer comes first.
constexpr PrefixList default_words(std::to_array<std::string_view>({
    "password", "passw0rd",   "p4ssw0rd",      "p@ssw0rd", "p@ssword", "p%40ssw0rd", "p%40ssword",
    "passwd",   "passphrase", "pass",          "pwd",      "secret",   "s3cr3t",     "s3cret",
    "token",    "key",        "api",           "admin",    "root",     "username",   "user",
    "guest",    "default",    "postgres",      "mysql",    "mariadb",  "mongo",      "redis",
    "rabbitmq", "minio",      "elastic",       "local",    "dev",      "hunter2",    "letmein",
    "qwerty",   "my",         "some",          "new",      "old",      "foo",        "bar",
    "baz",      "abc",        "x-oauth-basic",
}));

bool is_default_password(std::string_view plain) {
  constexpr std::size_t max_other_letters = 2;
  constexpr std::size_t max_digits = 6;
  std::size_t letters = 0;
  std::size_t digits = 0;
  while (!plain.empty()) {
    const std::size_t word = default_words.match_length(plain);
    if (word == 0 && is_letter(plain.front())) ++letters;
    if (word == 0 && is_digit(plain.front())) ++digits;
    if (letters > max_other_letters || digits > max_digits) return false;
    plain.remove_prefix(std::max<std::size_t>(word, 1));
  }
  return true;
}

}  // namespace

std::size_t example_length(std::string_view value) {
  constexpr std::size_t min_filler = 6;
  const std::string plain = lowered(value);
  std::size_t total = 0;
  for (std::string_view rest = plain; !rest.empty();) {
    std::size_t length = example_markers.match_length(rest);
    if (length == 0 && (rest.front() == 'x' || rest.front() == '0')) {
      const std::size_t run = std::min(rest.find_first_not_of(rest.front()), rest.size());
      if (run >= min_filler) length = run;
    }
    total += length;
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return total;
}

bool is_placeholder(std::string_view value) {
  // Only the start is searched, since a long random value can contain a short marker by chance.
  constexpr std::size_t searched_length = 64;
  const std::string plain = lowered(value.substr(0, searched_length));
  return example_length(value) > 0 || is_default_password(plain) || placeholder_markers.find(plain);
}

}  // namespace hubward
