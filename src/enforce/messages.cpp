#include "enforce/messages.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/redact_command.hpp"

namespace hubward::enforce {
namespace {

using policy::Decision;
using policy::RuleMatch;

std::string quotable(std::string_view text, const MessageContext& wording) {
  constexpr std::size_t longest_quote = 300;
  return printable(abridged(trim(redacted_command(text, wording.redactor)), longest_quote));
}

std::string subcommand_of(const RuleMatch& hit) {
  std::size_t count = 1;
  for (const policy::CommandPattern& segment : hit.rule->match.segments) {
    count = std::max(count, segment.subcommand.size());
  }
  std::vector<std::string> words;
  for (const policy::Invocation::Operand& operand : hit.action->invocation->operands) {
    if (words.size() < count) words.push_back(operand.text.value_or("…"));
  }
  return fmt::to_string(fmt::join(words, " "));
}

std::optional<std::string> value_for(std::string_view name, const RuleMatch& hit,
                                     const MessageContext& wording) {
  const policy::Invocation* invocation = hit.action->invocation.get();
  if (name == "rule") return std::string(hit.rule->id);
  if (name == "pack") return std::string(hit.rule->pack);
  if (name == "command") return quotable(wording.command, wording);
  if (name != "program" && name != "subcommand") return std::nullopt;
  if (invocation == nullptr) return "";
  return quotable(name == "program" ? invocation->program : subcommand_of(hit), wording);
}

/// Fills in the first of `texts` that is not empty. As in Python, `{{` and `}}` are braces.
std::string filled(std::initializer_list<std::string_view> texts, const RuleMatch& hit,
                   const MessageContext& wording) {
  const auto* given = std::ranges::find_if_not(texts, &std::string_view::empty);
  std::string result;
  for (std::string_view rest = given == texts.end() ? "" : *given; !rest.empty();) {
    constexpr std::size_t longest_placeholder = 12;
    const std::size_t close =
        rest.starts_with('{') ? rest.substr(0, longest_placeholder).find('}') : std::string::npos;
    const std::optional<std::string> value =
        close == std::string::npos ? std::nullopt
                                   : value_for(rest.substr(1, close - 1), hit, wording);
    result += value.value_or(std::string{rest.front()});
    const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
    rest.remove_prefix(value ? close + 1 : 1 + static_cast<std::size_t>(is_doubled));
  }
  return result;
}

std::string offending_words(const policy::Action& action, const MessageContext& wording) {
  if (action.means == policy::Means::tool) return "this call";
  std::string words = quotable(action.words.in(wording.command), wording);
  const std::string whole = action.invocation ? quotable(action.invocation->text, wording) : "";
  if (!action.script.empty()) {
    const std::string script = quotable(action.script, wording);
    return fmt::format("`{}`, since the script {} {}", words, script,
                       whole.empty() ? "does this" : fmt::format("runs `{}`", whole));
  }
  if (words.empty() && !action.paths.empty()) {
    return fmt::format("the change to `{}`", quotable(action.paths.front(), wording));
  }
  if (words.empty()) return wording.command.empty() ? "this call" : "this command";
  std::string unquoted = words;
  std::erase_if(unquoted, [](char c) { return c == '"' || c == '\'' || c == '\\'; });
  const bool says_more = !whole.starts_with(unquoted) && !contains(unquoted, whole);
  return says_more ? fmt::format("`{}` in `{}`", words, whole) : fmt::format("`{}`", words);
}

std::string headline(const policy::PolicyResult& ruling, const MessageContext& wording) {
  const RuleMatch& hit = ruling.decisive;
  const std::string_view doubt = hit.doubt.empty() ? hit.action->doubt : hit.doubt;
  std::string text = fmt::format("hubward's rule {} {} {}", hit.rule->id,
                                 ruling.decision == Decision::deny ? "denies" : "asks about",
                                 offending_words(*hit.action, wording));
  // `details_for` gives the reason, and writing the command literally would not help.
  if (hit.action->effect == policy::Effect::lose_work) return text + '.';
  text += doubt.empty() ? "." : fmt::format(": {}.", quotable(doubt, wording));
  if (!hit.doubt.empty()) text += " Written literally, it would get an exact verdict.";
  if (ruling.is_softened) text += " A bypass in the command lifts only the rules on local work.";
  return text;
}

/// Returns what the rule's own text cannot say, as a sentence with a leading space, or "".
std::string particulars_of(const policy::Action& action, const MessageContext& wording) {
  const std::string place = quotable(action.repository, wording);
  if (!action.summary.empty()) return fmt::format(" It {}.", quotable(action.summary, wording));
  if (action.effect == policy::Effect::trespass && !place.empty()) {
    return fmt::format(" The repository is {}.", place);
  }
  if (action.effect == policy::Effect::trespass && action.means == policy::Means::tool) {
    return " This call names no repository, so it could change any. Name one.";
  }
  if (action.effect == policy::Effect::lose_work) {
    return fmt::format(" The reason: {}.", quotable(action.doubt, wording));
  }
  if (action.effect == policy::Effect::run_new_program) {
    return fmt::format(" These are: {}.",
                       quotable(fmt::to_string(fmt::join(action.paths, ", ")), wording));
  }
  if (action.effect != policy::Effect::leak) return {};
  const bool is_known = action.visibility != policy::Visibility::unknown;
  return fmt::format(
      " The source is {}; the destination is {}{}.",
      action.source.empty() ? "not known" : quotable(action.source, wording),
      place.empty() ? "not a known repository" : place,
      is_known ? ", which is " + policy::name_of(action.visibility) : ", and counts as public");
}

void word_refusal(policy::Verdict& verdict, const policy::PolicyResult& ruling,
                  const MessageContext& wording) {
  const std::string start = headline(ruling, wording);
  const std::string end = wording.instead.empty()
                              ? ""
                              : fmt::format(" You may run this instead: `{}`.", wording.instead);
  const Reasons reasons = reasons_for(ruling.decisive, wording);
  verdict.agent_message = fmt::format("{} {}{}", start, reasons.for_agent, end);
  // A prompt appears beside its command, so it quotes only what is uncertain or in a script.
  const RuleMatch& hit = ruling.decisive;
  const bool is_plain_ask = ruling.decision == Decision::ask && !ruling.is_softened &&
                            hit.doubt.empty() && hit.action->doubt.empty() &&
                            hit.action->script.empty();
  verdict.user_message = is_plain_ask ? fmt::format("hubward's rule {} requires approval. {}",
                                                    hit.rule->id, reasons.for_user)
                                      : fmt::format("{} {}{}", start, reasons.for_user, end);
}

policy::Nudge nudge_for(const RuleMatch& hit, const MessageContext& wording) {
  const policy::Rule& rule = *hit.rule;
  return {std::string(rule.id), filled({rule.additional_context, rule.agent_message,
                                        rule.user_message, "hubward's rule {rule} applies here."},
                                       hit, wording)};
}

}  // namespace

Reasons reasons_for(const RuleMatch& hit, const MessageContext& wording) {
  constexpr std::string_view last_resort = "Ask the user how to proceed.";
  const policy::Rule& rule = *hit.rule;
  const auto message = [&](std::string_view first, std::string_view second) {
    return filled({first, second, rule.additional_context, last_resort}, hit, wording) +
           particulars_of(*hit.action, wording);
  };
  return {message(rule.user_message, rule.agent_message),
          message(rule.agent_message, rule.user_message)};
}

policy::Verdict format_verdict(const policy::PolicyResult& ruling, const MessageContext& wording) {
  policy::Verdict verdict{.decision = ruling.decision};
  for (const RuleMatch& hit : ruling.bypassed) verdict.bypassed.emplace_back(hit.rule->id);
  for (const RuleMatch& hit : ruling.nudges) verdict.nudges.push_back(nudge_for(hit, wording));

  const bool is_bypassed = ruling.decision == Decision::allow && !ruling.bypassed.empty();
  const RuleMatch& hit = is_bypassed ? ruling.bypassed.front() : ruling.decisive;
  if (hit.rule == nullptr) return verdict;
  verdict.rule = is_bypassed ? policy::bypass_rule : hit.rule->id;
  verdict.pack = hit.rule->pack;
  verdict.cause = *hit.action;
  if (!hit.doubt.empty()) verdict.cause->doubt = hit.doubt;

  if (is_bypassed) {
    verdict.user_message =
        fmt::format("{}=1 lifts {}.", policy::bypass_variable, fmt::join(verdict.bypassed, ", "));
  } else if (policy::refuses(ruling.decision)) {
    word_refusal(verdict, ruling, wording);
  } else {
    verdict.user_message = filled({hit.rule->user_message}, hit, wording);
    verdict.agent_message = filled({hit.rule->agent_message}, hit, wording);
  }
  return verdict;
}

}  // namespace hubward::enforce
