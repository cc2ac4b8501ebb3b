#include "enforce/passwords.hpp"

#include <algorithm>
#include <array>

#include "base/span.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view word_ends = " \t\r\n\"'`;&|<>()";

std::size_t end_of(std::string_view text, std::size_t at, std::string_view ends) {
  return std::min(text.find_first_of(ends, at), text.size());
}

// Each of these gets the place after its cue, and gives the stretch to hide.

Span url_password(std::string_view text, std::size_t at) {
  constexpr std::size_t shortest_token = 20;
  const std::string_view authority = text.substr(at, end_of(text, at, "/ \t\r\n") - at);
  const std::size_t user_size = authority.rfind('@');
  if (user_size == std::string_view::npos) return {at, at};
  const std::size_t colon = authority.substr(0, user_size).find(':');
  // A token may stand in the user's place.
  if (std::min(colon, user_size) >= shortest_token) return {at, at + user_size};
  return {at + std::min(colon, user_size - 1) + 1, at + user_size};
}

Span header_value(std::string_view text, std::size_t at) {
  at = std::min(text.find_first_not_of(' ', at), text.size());
  const std::size_t first_end = end_of(text, at, word_ends);
  if (!text.substr(first_end).starts_with(' ')) return {at, first_end};
  return {first_end + 1, end_of(text, first_end + 1, word_ends)};
}

Span named_value(std::string_view text, std::size_t at) {
  const std::string_view quote = text.substr(at, 1);
  if (quote == "'" || quote == "\"") return {at + 1, end_of(text, at + 1, quote)};
  return {at, end_of(text, at, word_ends)};
}

struct Cue {
  std::string_view text;
  Span (*find)(std::string_view text, std::size_t at);
};

constexpr auto cues = std::to_array<Cue>({{"://", url_password},
                                          {"authorization:", header_value},
                                          {"token=", named_value},
                                          {"secret=", named_value},
                                          {"password=", named_value},
                                          {"passwd=", named_value},
                                          {"api_key=", named_value},
                                          {"access_key=", named_value},
                                          {"--token ", named_value},
                                          {"--password ", named_value}});

bool hide_after(const Cue& cue, std::string& text, std::string_view plain) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = plain.find(cue.text); at != std::string_view::npos;
       at = plain.find(cue.text, at)) {
    const Span found = cue.find(plain, at + cue.text.size());
    const std::string_view value = found.in(text);
    at = found.end;
    // A variable's name is no secret, and what has been redacted may keep its kind.
    const bool is_variable = value.starts_with('$') && is_made_of(value.substr(1), "_{}");
    const bool is_redacted =
        std::string_view(text).substr(found.begin).starts_with(Redactor::marker);
    if (value.empty() || is_variable || is_redacted) continue;
    result.append(text, done, found.begin - done).append(Redactor::marker).append("password]");
    result.append(static_cast<std::size_t>(std::ranges::count(value, '\n')), '\n');
    done = found.end;
  }
  if (done == 0) return false;
  text = std::move(result.append(text, done));
  return true;
}

}  // namespace

std::string redacted_command(std::string_view text, const Redactor& redactor) {
  std::string result = redactor.redacted(text);
  std::string plain = lowered(result);
  for (const Cue& cue : cues) {
    if (hide_after(cue, result, plain)) plain = lowered(result);
  }
  return result;
}

}  // namespace hubward::enforce
