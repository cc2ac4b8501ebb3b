#include "enforce/policy/broken_rule.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::policy {
namespace {

/// Finds the first word after each `key:`, whatever quotes and indentation surround it.
std::vector<std::string> values_after(std::string_view key, std::string_view text) {
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || contains("-_.+/", c); };
  std::vector<std::string> values;
  while (!text.empty()) {
    const std::string line = lowered(take_line(text));
    const std::string_view code = std::string_view(line).substr(0, line.find('#'));
    for (std::size_t at = code.find(key); at != std::string::npos; at = code.find(key, at + 1)) {
      std::string_view rest = trim(code.substr(at + key.size()));
      if (!consume_prefix(rest, ":")) continue;
      const auto* start = std::ranges::find_if(rest, is_in_word);
      const std::string word(start, std::find_if_not(start, rest.end(), is_in_word));
      values.push_back(word.substr(word.rfind('/') + 1));
    }
  }
  return values;
}

}  // namespace

bool may_contain_rule(std::string_view text) {
  const std::string lower = lowered(text);
  return std::ranges::any_of(split("action ask deny match program trigger", ' '),
                             [&](std::string_view word) { return contains(lower, word); });
}

void replace_broken_rule(Packs& packs, std::string_view text, std::string_view location) {
  const std::vector<std::string> actions = values_after("action", text);
  const auto loosens = [](const std::string& action) { return is_among(action, "allow nudge"); };
  if (!actions.empty() && std::ranges::all_of(actions, loosens)) return;

  // Without a program, the rule may have been about anything.
  std::vector<CommandPattern> segments;
  for (const std::string& program : packs.arena.keep(values_after("program", text))) {
    segments.push_back({.program = program});
  }
  packs.rules.push_back(
      {.id = broken_rule_id,
       .pack = "settings",
       .triggers = Set<Trigger>::of({Trigger::pre_shell_tool, Trigger::pre_shell_exec}),
       .match = {.segments = packs.arena.keep(std::move(segments))},
       .decision = Decision::ask,
       .agent_message = packs.arena.keep(fmt::format(
           "The rule at {} has an error, and may have been meant to stop this. The user can find "
           "the error with `hubward validate`.",
           location)),
       // A managed rule competes with no other, so no allow overrides it and it softens no denial.
       .is_managed = true});
}

}  // namespace hubward::policy
