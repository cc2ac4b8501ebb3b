#include "cli/explanation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "policy/names.hpp"

namespace hubward::cli {
namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

/// As wide on a terminal as it has characters, but for those of East Asian scripts.
std::string displayed(std::string_view text) { return printable(replace_all(text, "\t", " ")); }

std::string last_characters(std::string_view text, std::size_t count) {
  const std::size_t all = count_characters(text);
  if (all <= count) return std::string(text);
  return fmt::format("…{}", text.substr(first_characters(text, all - count).size()));
}

/// Redaction changes lengths, so the words are found again: they are what lies between the
/// stretches that the redacted command shares with its redacted start and its redacted end.
Span words_in(std::string_view clean, Span words, std::string_view command,
              const guard::Guard& guard) {
  const std::string before = guard.redacted(command.substr(0, words.begin));
  std::string after = guard.redacted(command.substr(std::min(words.end, command.size())));
  std::size_t begin = 0;
  while (begin < std::min(clean.size(), before.size()) && clean[begin] == before[begin]) ++begin;
  for (; clean.size() > begin && after.ends_with(clean.back()); after.pop_back()) {
    clean.remove_suffix(1);
  }
  return {begin, clean.size()};
}

std::string pointing_at(Span words, std::string_view text) {
  constexpr std::size_t most_lines = 4;
  constexpr std::size_t context = 60;
  const bool has_lines = contains(trim(text), '\n');
  std::string_view lead = text.substr(0, words.begin);
  auto number = std::ranges::count(lead, '\n') + 1;
  lead.remove_prefix(lead.rfind('\n') + 1);
  std::string_view marked = words.in(text);
  std::string_view rest = text.substr(words.end);

  std::string result;
  for (std::size_t count = 0; count == 0 || (count < most_lines && !marked.empty()); ++count) {
    const bool is_last = !contains(marked, '\n');
    const std::string margin = has_lines ? fmt::format("{:>4} | ", number++) : "  ";
    const std::string start = last_characters(displayed(std::exchange(lead, {})), context);
    const std::string middle = abridged(displayed(take_line(marked)), 2 * context);
    const std::string end = is_last ? abridged(displayed(take_line(rest)), context) : "";
    result += fmt::format("\n{}{}{}{}\n{}{}", margin, start, middle, end,
                          std::string(margin.size() + count_characters(start), ' '),
                          std::string(std::max<std::size_t>(count_characters(middle), 1), '^'));
  }
  return result;
}

std::string message_of(const policy::Verdict& verdict) {
  std::vector<std::string_view> texts;
  texts.reserve(verdict.nudges.size());
  for (const policy::Nudge& nudge : verdict.nudges) texts.emplace_back(nudge.text);
  if (!texts.empty()) return fmt::to_string(fmt::join(texts, "\n"));
  return verdict.agent_message.empty() ? verdict.user_message : verdict.agent_message;
}

}  // namespace

Json verdict_as_json(const policy::Verdict& verdict, std::string_view command,
                     const guard::Guard& guard) {
  Json json = {{"decision", policy::name_of(verdict.decision)},
               {"rule", text_or_null(verdict.rule)}};
  if (!verdict.cause) return json;
  const policy::Action& cause = *verdict.cause;
  json["pack"] = verdict.pack;
  json["effect"] = policy::name_of(cause.effect);
  json["words"] = {{"begin", cause.words.begin},
                   {"end", cause.words.end},
                   {"text", abridged(guard.redacted(cause.words.in(command)))}};
  json["script"] = text_or_null(guard.redacted(cause.script));
  json["doubt"] = text_or_null(guard.redacted(cause.doubt));
  json["message"] = text_or_null(message_of(verdict));
  json["bypassed"] = verdict.bypassed;
  return json;
}

std::string explanation(const policy::Verdict& verdict, std::string_view command,
                        const guard::Guard& guard) {
  if (!verdict.cause) return "";
  std::string text = fmt::format(": {} (pack {})", verdict.rule, verdict.pack);
  if (const std::string clean = guard.redacted(command); !trim(clean).empty()) {
    Span words = verdict.cause->words;
    words.begin = std::min(words.begin, command.size());
    text += pointing_at(words_in(clean, words, command, guard), clean);
  }
  if (const std::string message = message_of(verdict); !message.empty()) text += '\n' + message;
  if (policy::refuses(verdict.decision)) {
    text += fmt::format("\nTo change the rule, put `{} = \"allow\"` under [rules] in config.toml.",
                        verdict.rule);
  }
  return text;
}

}  // namespace hubward::cli
