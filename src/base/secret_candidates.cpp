#include "base/secret_candidates.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.hpp"

namespace hubward {
namespace {

using CandidateKind = SecretCandidate::Kind;

/// This bounds each backward scan, which keeps the search linear.
constexpr std::size_t max_secret_name = 64;
constexpr std::string_view shell_word_ends = " \t\r\n\"'`;&|<>()";

struct NameSuffix {
  std::string_view letters;
  CandidateKind kind;
  /// If set, the suffix must be a whole word, since other words end in it: `bypass`, `oauth`.
  bool is_whole_word = false;
};

/// Letter case and punctuation do not count: `apikey` matches `API_KEY`, `api-key` and `apiKey`.
constexpr auto name_suffixes = std::to_array<NameSuffix>({
    {"authorization", CandidateKind::authorization, true},
    {"password", CandidateKind::password},
    {"passwd", CandidateKind::password},
    {"passphrase", CandidateKind::password},
    {"pass", CandidateKind::password, true},
    {"pwd", CandidateKind::password, true},
    {"secret", CandidateKind::token},
    {"token", CandidateKind::token},
    {"auth", CandidateKind::token, true},
    {"credential", CandidateKind::token},
    {"credentials", CandidateKind::token},
    {"accesskey", CandidateKind::token},
    {"accountkey", CandidateKind::token},
    {"apikey", CandidateKind::token},
    {"appkey", CandidateKind::token},
    {"authkey", CandidateKind::token},
    {"clientkeydata", CandidateKind::token},
    {"encryptionkey", CandidateKind::token},
    {"masterkey", CandidateKind::token},
    {"privatekey", CandidateKind::token},
    {"secretkey", CandidateKind::token},
    {"secretkeybase", CandidateKind::token},
    {"servicekey", CandidateKind::token},
    {"signingkey", CandidateKind::token},
});

constexpr bool is_in_secret_name(char c) {
  return is_alphanumeric(c) || c == '_' || c == '-' || c == '.';
}

bool has_suffix(std::string_view name, const NameSuffix& suffix) {
  std::size_t at = name.size();
  for (std::size_t left = suffix.letters.size(); left > 0; --left) {
    if (at > 0 && left < suffix.letters.size() && !is_alphanumeric(name[at - 1])) --at;
    if (at == 0 || to_lower(name[at - 1]) != suffix.letters[left - 1]) return false;
    --at;
  }
  return !suffix.is_whole_word || at == 0 || !is_letter(name[at - 1]) ||
         (is_lower(name[at - 1]) && is_upper(name[at]));
}

std::optional<CandidateKind> kind_of_name(std::string_view name) {
  if (name.empty() || name == "PWD") return std::nullopt;
  const char last = to_lower(name.back());
  for (const NameSuffix& suffix : name_suffixes) {
    if (suffix.letters.back() == last && has_suffix(name, suffix)) return suffix.kind;
  }
  return std::nullopt;
}

class CandidateFinder {
 public:
  explicit CandidateFinder(std::string_view text) : text_(text) {}

  std::vector<SecretCandidate> find() && {
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const char c = text_[at];
      if (c != ':' && c != '=' && c != '-' && c != '>') continue;
      if (has(at, "://")) {
        read_url(at + 3);
      } else if (at < value_end_) {
        continue;
      } else if (c == '-') {
        read_option(at);
      } else if (c == '>') {
        read_element(at);
      } else {
        read_assignment(at);
      }
    }
    return std::move(candidates_);
  }

 private:
  bool has(std::size_t at, std::string_view part) const {
    return at <= text_.size() && text_.substr(at).starts_with(part);
  }

  std::size_t end_of(std::size_t at, std::string_view ends) const {
    return std::min(text_.find_first_of(ends, at), text_.size());
  }

  std::size_t after_blanks(std::size_t at) const {
    return std::min(text_.find_first_not_of(" \t", at), text_.size());
  }

  /// Skips the blanks and quotes that may follow a name: `env["NAME"] = `.
  std::string_view name_before(std::size_t at) const {
    std::string_view before = text_.substr(0, at).substr(at - std::min(at, max_secret_name));
    while (!before.empty() && contains(" \t\"'\\]", before.back())) before.remove_suffix(1);
    std::size_t begin = before.size();
    while (begin > 0 && is_in_secret_name(before[begin - 1])) --begin;
    return before.substr(begin);
  }

  void read_url(std::size_t at) {
    constexpr std::size_t min_token_length = 20;
    const std::string_view authority = text_.substr(at, end_of(at, "/ \t\r\n") - at);
    const std::size_t user_size = authority.rfind('@');
    if (user_size == std::string_view::npos) return;
    const std::string_view host = authority.substr(user_size + 1);
    const std::size_t colon = std::min(authority.find(':'), user_size);
    if (colon >= min_token_length)
      candidates_.push_back({CandidateKind::url_user, {at, at + colon}, host});
    if (colon + 1 < user_size) {
      candidates_.push_back({CandidateKind::url_password, {at + colon + 1, at + user_size}, host});
    }
  }

  /// `--name value`
  void read_option(std::size_t at) {
    if (!has(at, "--") || (at > 0 && is_in_secret_name(text_[at - 1]))) return;
    std::size_t end = at;
    while (end < text_.size() && is_in_secret_name(text_[end])) ++end;
    if (has(end, " ") && !has(after_blanks(end), "-")) {
      read_value(text_.substr(at, end - at), after_blanks(end), true);
    }
  }

  /// `<name>value</name>`
  void read_element(std::size_t at) {
    const std::string_view name = name_before(at);
    const auto kind = kind_of_name(name);
    if (!kind || at <= name.size() || text_[at - name.size() - 1] != '<') return;
    const std::size_t end = end_of(at + 1, "<\n");
    if (has(end, "</")) candidates_.push_back({*kind, {at + 1, end}, name, true, false});
  }

  /// `name=value`, `name: value`, `name := value`, `name => value` or `name: type = value`.
  void read_assignment(std::size_t at) {
    if (has(at, "==") || has(at, "::")) return;
    const std::string_view name = name_before(at);
    if (!kind_of_name(name)) return;
    const bool is_shell_assignment =
        text_[at] == '=' && is_in_secret_name(text_[at - 1]) && !has(at, "=>");
    std::size_t value = at + (has(at, ":=") || has(at, "=>") ? 2 : 1);
    if (!is_shell_assignment || has(after_blanks(value), "\"")) value = after_blanks(value);
    for (const std::string_view type : {"str = ", "&str = ", "string = ", "String = "}) {
      if (has(value, type)) value += type.size();
    }
    read_value(name, value, is_shell_assignment);
  }

  void read_value(std::string_view name, std::size_t at, bool is_shell_syntax) {
    const std::optional<CandidateKind> kind = kind_of_name(name);
    if (!kind) return;
    SecretCandidate candidate{*kind, {at, at}, name, false, is_shell_syntax};
    // A quote is escaped where JSON is embedded in a string.
    const std::size_t escape = has(at, "\\\"") ? 1 : 0;
    const std::string_view quote = text_.substr(at + escape, 1);
    candidate.is_quoted = quote == "\"" || quote == "'";
    if (candidate.is_quoted) at += escape + 1;

    if (*kind == CandidateKind::authorization) {
      const std::size_t scheme_end = end_of(at, shell_word_ends);
      if (has(scheme_end, " ")) at = scheme_end + 1;
      candidate.value = {at, end_of(at, shell_word_ends)};
      candidate.is_shell_syntax = true;
    } else if (candidate.is_quoted) {
      const std::size_t end = end_of(at, quote);
      candidate.value = {at, end > at && text_[end - 1] == '\\' ? end - escape : end};
    } else {
      candidate.value = {at, end_of(at, shell_word_ends)};
    }
    value_end_ = std::min(candidate.value.end, end_of(at, shell_word_ends));
    if (candidate.value.end > at) candidates_.push_back(candidate);
  }

  std::string_view text_;
  std::vector<SecretCandidate> candidates_;
  /// No name is looked for inside the first word of a value, so that no word is read twice.
  std::size_t value_end_ = 0;
};

}  // namespace

std::vector<SecretCandidate> find_secret_candidates(std::string_view text) {
  return CandidateFinder(text).find();
}

}  // namespace hubward
