#include "enforce/redact_command.hpp"

#include <algorithm>

#include "base/likely_secrets.hpp"
#include "base/secret_candidates.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

/// Hiding too much in a log costs little, so on a command line the position alone decides.
std::vector<Span> passwords_in(std::string_view text) {
  std::vector<Span> spans;
  for (const SecretCandidate& position : find_secret_candidates(text)) {
    const std::string_view value = position.value.in(text);
    // A variable's name is not a secret, and a redaction marker may keep its kind.
    const bool is_variable = value.starts_with('$') && is_alnum_or(value.substr(1), "_{}");
    const bool is_redacted = text.substr(position.value.begin).starts_with(Redactor::marker);
    if (position.is_shell_syntax && !is_variable && !is_redacted) spans.push_back(position.value);
  }
  for (const SecretMatch& found : find_likely_secrets(text))
    spans.push_back({found.begin, found.end});
  std::ranges::sort(spans, {}, &Span::begin);
  return spans;
}

}  // namespace

std::string redacted_command(std::string_view text, const Redactor& redactor) {
  const std::string known = redactor.redacted(text);
  std::string result;
  std::size_t done = 0;
  for (const auto [begin, end] : passwords_in(known)) {
    if (end <= done) continue;
    if (begin >= done) {
      result.append(known, done, begin - done).append(Redactor::marker).append("password]");
    }
    const std::string_view hidden = Span{std::max(begin, done), end}.in(known);
    result.append(static_cast<std::size_t>(std::ranges::count(hidden, '\n')), '\n');
    done = end;
  }
  return result.append(known, done);
}

}  // namespace hubward::enforce
