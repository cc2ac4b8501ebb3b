#include "base/secret_formats.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/byte_search.hpp"
#include "base/secret_examples.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

/// A token is a prefix, then a body of letters, digits and `punctuation`.
struct TokenFormat {
  std::string_view kind;
  std::string_view prefix;
  std::string_view punctuation;
  std::size_t min_body;
  /// If set, the body has exactly `min_body` characters and none in lower case. A prefix that is
  /// also a word proves little by itself.
  bool is_fixed_code = false;
};

/// This prefix follows the bot's id, which is not secret.
constexpr std::string_view telegram_prefix = ":AA";

constexpr auto token_formats = std::to_array<TokenFormat>({
    {"GitHub token", "ghp_", "_", 30},
    {"GitHub token", "gho_", "_", 30},
    {"GitHub token", "ghu_", "_", 30},
    {"GitHub token", "ghr_", "_", 30},
    {"GitHub token", "ghs_", "_-.", 30},  // Installation tokens may hold a JWT.
    {"GitHub token", "github_pat_", "_", 40},
    {"GitHub token", "GHSAT", "", 20},  // In the download address of a private file.
    {"hubward key", "hwk_", "_-", 42},
    {"GitLab token", "glpat-", "_-.", 20},
    {"AWS access key", "AKIA", "", 16, true},
    {"AWS access key", "ASIA", "", 16, true},
    {"Google API key", "AIza", "_-", 35},
    {"Slack token", "xoxb-", "-", 20},
    {"Slack token", "xoxp-", "-", 20},
    {"Slack token", "xapp-", "-", 20},
    {"Stripe key", "sk_live_", "", 20},
    {"Stripe key", "rk_live_", "", 20},
    {"Anthropic key", "sk-ant-", "_-", 40},
    {"OpenAI key", "sk-proj-", "_-", 40},
    {"OpenAI key", "sk-svcacct-", "_-", 40},
    {"Telegram token", telegram_prefix, "_-", 32},
    {"OpenRouter key", "sk-or-v1-", "", 64},
    {"Google client secret", "GOCSPX-", "_-", 28},
    {"Docker token", "dckr_pat_", "_-", 27},
    {"DigitalOcean token", "dop_v1_", "", 64},
    {"Shopify token", "shpat_", "", 32},
    {"npm token", "npm_", "", 36},
    {"PyPI token", "pypi-AgE", "_-", 50},
});

/// No token is longer, and the bound keeps the scan linear whatever the text.
constexpr std::size_t lookahead = 64;

/// The formats' prefixes come first, and the private key's is last. None starts with another.
constexpr PrefixList secret_prefixes([] {
  std::array<std::string_view, token_formats.size() + 1> prefixes;
  std::ranges::transform(token_formats, prefixes.begin(), &TokenFormat::prefix);
  prefixes.back() = pem_prefix;
  return prefixes;
}());

constexpr ByteSet letters_and_digits = ByteSet::alphanumeric_or("");

std::size_t run_length(std::string_view text, std::string_view punctuation) {
  std::size_t end = letters_and_digits.skip(text);
  while (end < text.size() && std::ranges::count(punctuation, text[end]) > 0) {
    end = letters_and_digits.skip(text, end + 1);
  }
  return end;
}

/// Returns the length of the token that `text` starts with, or 0. The prefix is known to match.
std::size_t token_length(std::string_view text, const TokenFormat& format, bool inside_word) {
  text.remove_prefix(format.prefix.size());
  // Inside a word, as in `highp_…` or base64 data, only an unbroken body after `_` is convincing.
  if (inside_word && !format.prefix.ends_with('_')) return 0;
  const std::string_view start = text.substr(0, lookahead);
  const auto body = start.substr(0, run_length(start, inside_word ? "" : format.punctuation));
  if (body.size() < format.min_body) return 0;
  if (format.is_fixed_code &&
      (body.size() > format.min_body || std::ranges::any_of(body, is_lower))) {
    return 0;
  }
  const bool is_identifier = std::ranges::count(body, '_') > 3 &&
                             std::ranges::none_of(body, is_upper) &&
                             std::ranges::none_of(body, is_digit);
  if (is_identifier) return 0;
  // Without markers such as `EXAMPLE`, the body must still be long enough for a token.
  const std::string_view window = text.substr(0, 2 * lookahead);
  const auto whole = window.substr(0, run_length(window, format.punctuation));
  if (whole.size() - example_length(whole) < format.min_body) return 0;
  std::size_t length = run_length(text, format.punctuation);
  while (length > 0 && text[length - 1] == '.') --length;
  return format.prefix.size() + length;
}

/// Returns the length of the PEM private key that `text` starts with, or 0. The key may be in a
/// string literal, and may lack its last line. A BEGIN line alone is not a key.
std::size_t private_key_length(std::string_view text) {
  constexpr std::size_t min_key_line = 40;
  constexpr std::size_t max_gap = 200;  // Headers, quotes and indentation between key lines.
  std::size_t at = text.substr(0, lookahead).find("PRIVATE KEY");
  if (at == std::string_view::npos) return 0;

  std::size_t key_end = 0;
  for (std::size_t scan_end = at + max_gap; at < std::min(scan_end, text.size());) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("-----END ")) {
      const std::size_t dashes = rest.substr(0, lookahead).find("-----", 5);
      if (key_end == 0) return 0;
      return dashes == std::string_view::npos ? at : at + dashes + 5;
    }
    const std::size_t run = run_length(rest, "+/=");
    at += std::max<std::size_t>(run, 1);
    if (run >= min_key_line) std::tie(key_end, scan_end) = std::pair(at, at + max_gap);
  }
  return key_end;
}

SecretMatch secret_at(std::string_view text, std::size_t at, std::size_t prefix_index) {
  constexpr std::size_t min_bot_id_length = 8;
  const std::string_view rest = text.substr(at);
  if (prefix_index == token_formats.size())
    return {at, at + private_key_length(rest), "private key"};
  const TokenFormat& format = token_formats.at(prefix_index);
  const bool is_telegram = format.prefix == telegram_prefix;
  if (is_telegram &&
      (at < min_bot_id_length ||
       !std::ranges::all_of(text.substr(at - min_bot_id_length, min_bot_id_length), is_digit))) {
    return {};
  }
  const bool inside_word = at > 0 && (is_alphanumeric(text[at - 1]) || text[at - 1] == '+');
  return {at, at + token_length(rest, format, inside_word && !is_telegram), format.kind};
}

}  // namespace

std::vector<SecretMatch> find_well_known_secrets(std::string_view text) {
  std::vector<SecretMatch> findings;
  for (auto found = secret_prefixes.find(text); found;) {
    const SecretMatch finding = secret_at(text, found->at, found->index);
    if (finding.end > finding.begin) findings.push_back(finding);
    found = secret_prefixes.find(text, std::max(finding.end, found->at + 1));
  }
  return findings;
}

}  // namespace hubward
