#include "cli/explanation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "enforce/explanation.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::cli {
namespace {

/// The result takes one terminal column per character, except for East Asian scripts.
std::string display_text(std::string_view text) { return printable(replace_all(text, "\t", " ")); }

std::string last_characters(std::string_view text, std::size_t count) {
  const std::size_t all = count_characters(text);
  if (all <= count) return std::string(text);
  return fmt::format("…{}", text.substr(first_characters(text, all - count).size()));
}

std::string underline(Span span, std::string_view text) {
  constexpr std::size_t max_lines = 4;
  constexpr std::size_t context = 60;
  const bool has_lines = contains(trim(text), '\n');
  std::string_view lead = text.substr(0, span.begin);
  auto number = std::ranges::count(lead, '\n') + 1;
  lead.remove_prefix(lead.rfind('\n') + 1);
  std::string_view marked = span.in(text);
  std::string_view rest = text.substr(span.end);

  std::string result;
  for (std::size_t count = 0; count == 0 || (count < max_lines && !marked.empty()); ++count) {
    const bool is_last = !contains(marked, '\n');
    const std::string margin = has_lines ? fmt::format("{:>4} | ", number++) : "  ";
    const std::string start = last_characters(display_text(std::exchange(lead, {})), context);
    const std::string middle = abridged(display_text(take_line(marked)), 2 * context);
    const std::string end = is_last ? abridged(display_text(take_line(rest)), context) : "";
    result += fmt::format("\n{}{}{}{}\n{}{}", margin, start, middle, end,
                          std::string(margin.size() + count_characters(start), ' '),
                          std::string(std::max<std::size_t>(count_characters(middle), 1), '^'));
  }
  return result;
}

enforce::Explanation explain_verdict(const policy::Verdict& verdict, std::string_view command,
                                     const guard::Guard& guard) {
  return enforce::explain(verdict, command, guard.settings_file(),
                          std::bind_front(&guard::Guard::redacted, &guard));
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
  json["words"] = {{"begin", cause.span.begin},
                   {"end", cause.span.end},
                   {"text", abridged(guard.redacted(cause.span.in(command)))}};
  json["script"] = text_or_null(guard.redacted(cause.script));
  json["doubt"] = text_or_null(guard.redacted(cause.uncertainty));
  json["message"] = text_or_null(explain_verdict(verdict, command, guard).message);
  json["bypassed"] = verdict.bypassed;
  return json;
}

std::string format_explanation(const policy::Verdict& verdict, std::string_view command,
                               const guard::Guard& guard) {
  if (!verdict.cause) return "";
  std::string text = fmt::format(": {} (pack {})", verdict.rule, verdict.pack);
  const auto [clean, span, message, remedy] = explain_verdict(verdict, command, guard);
  if (!trim(clean).empty()) text += underline(span, clean);
  if (!message.empty() && verdict.decision != policy::Decision::allow)
    text += "\nThe agent is told: " + message;
  if (verdict.decision == policy::Decision::allow && !verdict.bypassed.empty())
    text += '\n' + message;
  if (!remedy.empty()) text += '\n' + remedy;
  return text;
}

}  // namespace hubward::cli
