#include "base/secret_candidates.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "base/byte_search.hpp"
#include "base/text.hpp"

namespace hubward {
namespace {

using CandidateKind = SecretCandidate::Kind;

/// This bounds each backward scan, which keeps the search linear.
constexpr std::size_t max_secret_name = 64;
constexpr ByteSet shell_word_ends(" \t\r\n\"'`;&|<>()");
constexpr ByteSet blanks(" \t");
constexpr ByteSet name_bytes = ByteSet::alphanumeric_or("_-.");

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

/// For the last letter and for the one before it, a table has a bit for each suffix that fits.
constexpr auto suffixes_by_letter = [] {
  static_assert(name_suffixes.size() <= 32);
  std::array<std::array<std::uint32_t, 256>, 2> tables{};
  for (std::size_t back = 0; back < tables.size(); ++back) {
    for (std::size_t index = 0; index < name_suffixes.size(); ++index) {
      const auto letter = static_cast<unsigned char>(
          name_suffixes.at(index).letters.rbegin()[static_cast<std::ptrdiff_t>(back)]);
      tables.at(back).at(letter) |= 1U << index;
      tables.at(back).at(letter - 'a' + 'A') |= 1U << index;
    }
  }
  return tables;
}();

/// Returns a bit for each suffix that `text` may end in. For most texts there is none.
std::uint32_t possible_suffixes(std::string_view text) {
  if (text.size() < 3) return 0;
  const char before_last = is_alphanumeric(text.end()[-2]) ? text.end()[-2] : text.end()[-3];
  return suffixes_by_letter[0][static_cast<unsigned char>(text.back())] &
         suffixes_by_letter[1][static_cast<unsigned char>(before_last)];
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
  if (name == "PWD") return std::nullopt;
  for (std::uint32_t left = possible_suffixes(name); left != 0; left &= left - 1) {
    const NameSuffix& suffix = name_suffixes.at(static_cast<std::size_t>(std::countr_zero(left)));
    if (has_suffix(name, suffix)) return suffix.kind;
  }
  return std::nullopt;
}

class CandidateFinder {
 public:
  explicit CandidateFinder(std::string_view text) : text_(text) {}

  std::vector<SecretCandidate> find() && {
    const auto filter = [](const char* bytes) {
      const ByteVector first = load_bytes(bytes);
      const ByteVector second = load_bytes(bytes + 1);
      return (((first == ':') | (first == '=')) & (second != first)) | (first == '>') |
             ((first == '-') & (second == '-'));
    };
    for_each_filtered(text_, 1, filter, [this](std::size_t at) { read(at); });
    return std::move(candidates_);
  }

 private:
  void read(std::size_t at) {
    const char c = text_[at];
    if (has(at, "://")) {
      read_url(at + 3);
    } else if (at < value_end_) {
      return;
    } else if (c == '-') {
      read_option(at);
    } else if (c == '>') {
      read_element(at);
    } else if (c == ':' || c == '=') {
      read_assignment(at);
    }
  }

  bool has(std::size_t at, std::string_view part) const {
    return at + part.size() <= text_.size() &&
           std::ranges::equal(part, std::string_view(text_.data() + at, part.size()));
  }

  std::size_t end_of(std::size_t at, const ByteSet& ends) const { return ends.find(text_, at); }

  std::size_t after_blanks(std::size_t at) const { return blanks.skip(text_, at); }

  /// Skips the blanks and quotes that may follow a name: `env["NAME"] = `. Returns "" if the last
  /// letters already rule out that it is a secret's name.
  std::string_view name_before(std::size_t at) const {
    static constexpr ByteSet closing_bytes(" \t\"'\\]");
    const std::size_t size = std::min(at, max_secret_name);
    std::string_view before(text_.data() + at - size, size);
    while (!before.empty() && closing_bytes.has(before.back())) before.remove_suffix(1);
    if (possible_suffixes(before) == 0) return {};
    std::size_t begin = before.size();
    while (begin > 0 && name_bytes.has(before[begin - 1])) --begin;
    return before.substr(begin);
  }

  void read_url(std::size_t at) {
    constexpr std::size_t min_token_length = 20;
    static constexpr ByteSet authority_ends("/ \t\r\n");
    const std::string_view authority = text_.substr(at, end_of(at, authority_ends) - at);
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
    if (!has(at, "--") || (at > 0 && name_bytes.has(text_[at - 1]))) return;
    const std::size_t end = name_bytes.skip(text_, at);
    if (has(end, " ") && !has(after_blanks(end), "-")) {
      read_value(text_.substr(at, end - at), after_blanks(end), true);
    }
  }

  /// `<name>value</name>`
  void read_element(std::size_t at) {
    const std::string_view name = name_before(at);
    const auto kind = kind_of_name(name);
    if (!kind || at <= name.size() || text_[at - name.size() - 1] != '<') return;
    static constexpr ByteSet content_ends("<\n");
    const std::size_t end = end_of(at + 1, content_ends);
    if (has(end, "</")) candidates_.push_back({*kind, {at + 1, end}, name, true, false});
  }

  /// `name=value`, `name: value`, `name := value`, `name => value` or `name: type = value`.
  void read_assignment(std::size_t at) {
    if (has(at, "==") || has(at, "::")) return;
    const std::string_view name = name_before(at);
    if (name.empty() || !kind_of_name(name)) return;
    const bool is_shell_assignment =
        text_[at] == '=' && name_bytes.has(text_[at - 1]) && !has(at, "=>");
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
      const std::size_t end = std::min(text_.find(quote.front(), at), text_.size());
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
