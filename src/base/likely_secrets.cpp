#include "base/likely_secrets.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <string>

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "base/secret_candidates.hpp"
#include "base/secret_examples.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

/// This is `{"` in base64, with which the first two parts of a JSON Web Token start.
constexpr std::string_view jwt_prefix = "eyJ";

bool is_pronounceable(std::string_view word) {
  constexpr std::size_t max_consonant_run = 4;
  static constexpr ByteSet vowel_letters("aeiouyAEIOUY");
  std::size_t vowels = 0;
  std::size_t consonant_run = 0;
  for (const char c : word) {
    const bool is_vowel = vowel_letters.has(c);
    vowels += is_vowel ? 1 : 0;
    consonant_run = is_vowel ? 0 : consonant_run + 1;
    if (consonant_run > max_consonant_run) return false;
  }
  return word.size() >= 3 && vowels * 5 >= word.size();
}

/// Returns whether most letters and digits are in words, as in a name, a path or a phrase.
bool is_mostly_words(std::string_view value) {
  std::size_t word_letters = 0;
  for (std::size_t at = 0; at < value.size();) {
    std::size_t end = at + 1;
    if (is_letter(value[at])) {
      const bool is_capitals = is_upper(value[at]) && end < value.size() && is_upper(value[end]);
      while (end < value.size() && (is_capitals ? is_upper(value[end]) : is_lower(value[end])))
        ++end;
      if (is_capitals && end < value.size() && is_lower(value[end])) --end;
      if (is_pronounceable(value.substr(at, end - at))) word_letters += end - at;
    }
    at = end;
  }
  return word_letters * 10 >=
         static_cast<std::size_t>(std::ranges::count_if(value, is_alphanumeric)) * 7;
}

std::size_t distinct_bytes(std::string_view value) {
  std::bitset<256> seen;
  for (const char c : value) seen.set(static_cast<unsigned char>(c));
  return seen.count();
}

bool looks_generated(std::string_view value, std::size_t min_length = 16) {
  constexpr std::size_t min_distinct = 8;
  const bool is_mixed =
      std::ranges::any_of(value, is_letter) &&
      (std::ranges::any_of(value, is_digit) ||
       (std::ranges::any_of(value, is_upper) && std::ranges::any_of(value, is_lower)));
  return value.size() >= min_length && is_mixed && distinct_bytes(value) >= min_distinct &&
         !is_mostly_words(value);
}

/// References, templates, paths, patterns and prose are not the secret itself.
bool is_reference_or_prose(std::string_view value) {
  static constexpr PrefixList starts(std::to_array<std::string_view>(
      {"$", "%",  "<", "{", "[",    "(",    "/",     "./",     "../",     "~/",
       "^", "\\", "@", ":", "ENC[", "arn:", "sha1-", "sha256", "sha384-", "sha512-"}));
  static constexpr PrefixList parts(std::to_array<std::string_view>(
      {"${", "$(", "{{", "#{", "%s", "%(", "://", "::", "->", "()", "\\", "`", "^.", "&lt;"}));
  // A key in base64 may start with a slash.
  if (is_alnum_or(value, "+/=") && looks_generated(value, 40)) return false;
  const auto is_unprintable = [](char c) { return c <= ' ' || c > '~'; };
  return std::ranges::any_of(value, is_unprintable) || value.ends_with('}') ||
         starts.match(value) || parts.find(value);
}

/// People put a digit or a symbol in a password, and seldom in a label or a key of a table.
bool looks_like_password(std::string_view value) {
  constexpr std::size_t min_length = 8;
  constexpr std::size_t min_distinct = 5;
  const bool is_mixed = std::ranges::any_of(value, is_letter) &&
                        (std::ranges::any_of(value, is_digit) ||
                         value.find_first_of("!#$%&*") != std::string_view::npos);
  return (is_alnum_or(value, "+/=@^") && looks_generated(value, 12)) || looks_generated(value) ||
         (value.size() >= min_length && is_mixed && distinct_bytes(value) >= min_distinct);
}

/// Returns whether an unquoted value may be code: `token = next_token2`, `password: Base64Text`.
bool may_be_code(const SecretCandidate& candidate, std::string_view value, std::string_view after) {
  // A quote may close one string, so that what follows it is code: `"token=" + x + "`.
  if (candidate.is_quoted) return contains(",+.", value.front()) && value.back() == value.front();
  if (after.starts_with('(') || value.find_first_of("[]{},") != std::string_view::npos) return true;
  const bool is_variable =
      candidate.is_shell_syntax && std::ranges::none_of(candidate.context, is_lower);
  if (is_variable || candidate.context.starts_with("--")) return false;
  const std::string_view rest = trim(after.substr(0, after.substr(0, 3).find('\n')));
  if (!candidate.is_shell_syntax && !rest.empty() && !contains("#\"'`", rest.front())) return true;
  if (is_digit(value.front()) || !is_alnum_or(value, "_.?")) return false;
  const bool ends_in_number =
      value.size() > 2 && is_digit(value.back()) && is_digit(value.end()[-2]);
  const bool is_short_name = std::ranges::all_of(value, is_letter) && !looks_generated(value);
  return contains(value, '.') || is_short_name || (is_mostly_words(value) && !ends_in_number);
}

/// The value of such a name is not a secret, though it looks like one.
bool names_a_public_value(std::string_view name) {
  constexpr auto words = std::to_array<std::string_view>(
      {"public", "publishable", "hashed", "pagetoken", "nexttoken", "continuation", "csrftoken"});
  std::string plain = lowered(name);
  std::erase_if(plain, std::not_fn(is_letter));
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(plain, word); });
}

bool is_local_or_example(std::string_view host) {
  const std::string name = lowered(host.substr(0, host.find_first_of(":\"'`,)?")));
  return !contains(name, '.') || name.starts_with("127.") || contains(name, "example") ||
         name.ends_with(".test") || name.ends_with(".invalid");
}

bool is_basic_credential(std::string_view value) {
  const std::string decoded = base64_decoded(value).value_or("");
  std::string_view password = decoded;
  take_until(password, ':');
  return !is_reference_or_prose(password) && looks_like_password(password) &&
         !is_placeholder(password);
}

/// Returns the kind of secret that the candidate probably is, or "" if it is not one.
std::string_view likely_kind(const SecretCandidate& candidate, std::string_view text) {
  using enum SecretCandidate::Kind;
  const std::string_view value = candidate.value.in(text);
  const bool is_jwt = value.starts_with(jwt_prefix) && contains(value, '.');
  if (value.empty() || is_jwt || is_reference_or_prose(value)) return {};
  const bool is_named = candidate.kind == password || candidate.kind == token;
  if (is_named && may_be_code(candidate, value, text.substr(candidate.value.end))) return {};

  const auto kind_if = [value](bool is_likely, std::string_view kind) {
    return is_likely && !is_placeholder(value) ? kind : std::string_view();
  };
  constexpr std::size_t min_url_password = 6;
  switch (candidate.kind) {
    case url_password:
      return kind_if(
          value.find_first_of("\"',?") == std::string_view::npos &&
              (is_local_or_example(candidate.context) ? looks_like_password(value)
                                                      : value.size() >= min_url_password),
          "password in a URL");
    case url_user:
      // Sentry's addresses have a public key there.
      return kind_if(is_alnum_or(value, "_-") && looks_generated(value) &&
                         !contains(candidate.context, "sentry"),
                     "token in a URL");
    case authorization:
      return kind_if(text.substr(0, candidate.value.begin).ends_with("asic ")
                         ? is_basic_credential(value)
                         : is_alnum_or(value, "+/=_-.~:") && looks_generated(value),
                     "credential in an Authorization header");
    case password:
      return kind_if(looks_like_password(value), "password");
    case token:
      return kind_if(looks_generated(value) && !names_a_public_value(candidate.context),
                     "secret key or token");
  }
  return {};
}

/// A token has the form `header.payload.signature`.
void find_jwts(std::string_view text, std::vector<SecretMatch>& findings) {
  constexpr std::size_t min_signature = 20;
  static constexpr ByteSet token_bytes = ByteSet::alphanumeric_or("_-.");
  for_each_occurrence(text, jwt_prefix, [&](std::size_t at) {
    const std::size_t end = token_bytes.skip(text, at);
    std::string_view rest = text.substr(at, end - at);
    const std::string_view header = take_until(rest, '.');
    const std::string_view payload = take_until(rest, '.');
    const std::string_view signature = take_until(rest, '.');
    if (payload.starts_with(jwt_prefix) && signature.size() >= min_signature &&
        example_length(payload) == 0 && !is_placeholder(signature)) {
      const std::size_t length = header.size() + payload.size() + signature.size() + 2;
      findings.push_back({at, at + length, "JSON Web Token", false});
    }
    return end;
  });
}

}  // namespace

std::vector<SecretMatch> find_likely_secrets(std::string_view text) {
  std::vector<SecretMatch> findings;
  for (const SecretCandidate& candidate : find_secret_candidates(text)) {
    if (const std::string_view kind = likely_kind(candidate, text); !kind.empty()) {
      findings.push_back({candidate.value.begin, candidate.value.end, kind, false});
    }
  }
  find_jwts(text, findings);
  return findings;
}

}  // namespace hubward
