#include "enforce/policy/match.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/policy/repo_filter.hpp"

namespace hubward::policy {
namespace {

using Operands = std::span<const Invocation::Operand>;

MatchResult match_if(bool condition) { return condition ? MatchResult::yes : MatchResult::no; }

MatchResult match_all(const auto& parts, const auto& matcher) {
  MatchResult weakest = MatchResult::yes;
  for (const auto& part : parts) weakest = std::min(weakest, matcher(part));
  return weakest;
}

MatchResult match_any(const auto& parts, const auto& matcher) {
  MatchResult strongest = match_if(parts.empty());
  for (const auto& part : parts) strongest = std::max(strongest, matcher(part));
  return strongest;
}

/// An operand that may be an option's value is tried both ways. `are_all` says that no operand
/// has been left off the list.
MatchResult match_subcommand(Texts words, Operands operands, bool is_complete) {
  if (words.empty()) return MatchResult::yes;
  if (operands.empty()) return is_complete ? MatchResult::no : MatchResult::maybe;
  const auto& [text, may_be_a_value] = operands.front();
  const Operands rest = operands.subspan(1);
  // An unknown word may split into all the others, unless it is likely to be a value.
  if (!text && !may_be_a_value) return MatchResult::maybe;
  const MatchResult word = text ? match_if(*text == words.front()) : MatchResult::maybe;
  const MatchResult taken =
      word == MatchResult::no
          ? word
          : std::min(word, match_subcommand(words.subspan(1), rest, is_complete));
  if (!may_be_a_value || (rest.empty() && is_complete)) return taken;
  return std::max(std::min(taken, MatchResult::unverified),
                  std::min(match_subcommand(words, rest, is_complete), MatchResult::maybe));
}

/// `-rf` is two options, but `-exec` and `-force` are one each, as is all that `find` takes.
bool is_cluster(std::string_view flag, std::string_view program) {
  constexpr std::size_t max_letters = 4;
  if (!consume_prefix(flag, "-") || flag.empty() || flag.size() > max_letters) return false;
  return program != "find" && std::ranges::all_of(flag, [&](char letter) {
           return is_alphanumeric(letter) && std::ranges::count(flag, letter) == 1;
         });
}

MatchResult match_value(std::string_view name, std::string_view value,
                        const Invocation& invocation) {
  const std::string words = invocation.text + ' ';
  for (const char separator : {'=', ' '}) {
    if (contains(words, fmt::format(" {}{}{} ", name, separator, value))) return MatchResult::yes;
  }
  return contains(words, "…") ? MatchResult::maybe : MatchResult::no;
}

MatchResult match_flag(std::string_view flag, const Invocation& invocation) {
  const auto is_given = [&](std::string_view name) {
    return std::ranges::find(invocation.flags, name) != invocation.flags.end();
  };
  const auto is_letter_given = [&](char letter) { return is_given(std::string{'-', letter}); };
  const MatchResult otherwise =
      invocation.may_have_more_flags ? MatchResult::maybe : MatchResult::no;
  if (contains(flag, '=')) {
    const std::string_view name = take_until(flag, '=');
    return std::max(is_given(name) ? match_value(name, flag, invocation) : MatchResult::no,
                    otherwise);
  }
  const bool has_each_letter =
      is_cluster(flag, invocation.program) && std::ranges::all_of(flag.substr(1), is_letter_given);
  return has_each_letter || is_given(flag) ? MatchResult::yes : otherwise;
}

MatchResult match_segment(const CommandPattern& segment, const Action& action) {
  const Invocation* invocation = action.invocation.get();
  const bool deletes_by_refspec =
      action.effect == Effect::delete_ref && action.means == Means::refspec;
  if (invocation == nullptr ||
      !(segment.program.empty() || equal_ignoring_case(segment.program, invocation->program)) ||
      (segment.refspec_delete && !deletes_by_refspec) ||
      (segment.gh_api_delete && action.effect != Effect::rest_delete)) {
    return MatchResult::no;
  }
  const auto flag = [&](std::string_view name) { return match_flag(name, *invocation); };
  return std::min({match_subcommand(segment.subcommand, invocation->operands,
                                    invocation->operands.size() < Invocation::max_operands),
                   match_any(segment.flags_any, flag), match_all(segment.flags_all, flag)});
}

MatchResult match_variable(const Variable& variable, const Action& action, const Facts& facts) {
  const std::string* exported = exported_value(action, variable.name);
  const bool is_inherited = facts.environment.find(variable.name) == variable.value;
  const bool is_exported = exported != nullptr && *exported == variable.value;
  if (is_inherited && (exported == nullptr || is_exported)) return MatchResult::yes;
  if (is_inherited || is_exported) return MatchResult::unverified;
  // The shell interpreter marks undetermined text with bytes that are invalid in UTF-8.
  return exported != nullptr && !is_utf8(*exported) ? MatchResult::maybe : MatchResult::no;
}

MatchResult match_repository(std::string_view pattern, const Action& action) {
  if (!action.repository.empty()) return match_if(matches_repository(pattern, action.repository));
  return changes_github(action.effect) ? MatchResult::maybe : MatchResult::no;
}

MatchResult match_branch(std::string_view pattern, const Action& action) {
  using enum Effect;
  constexpr auto on_a_branch =
      Set<Effect>::of({commit, push, leased_push, leased_default_push, drop_commits, force_push,
                       mirror_push, prune_push, delete_ref, create_branch, write_files,
                       delete_files, merge, write_default_branch, write_workflow, start_workflow});
  std::string_view branch = action.ref;
  if (branch.empty() || contains(branch, "…")) {
    return on_a_branch.has(action.effect) ? MatchResult::maybe : MatchResult::no;
  }
  if (!consume_prefix(branch, "refs/heads/") && branch.starts_with("refs/")) return MatchResult::no;
  consume_prefix(pattern, "refs/heads/");
  return match_if(fnmatch(std::string(pattern).c_str(), std::string(branch).c_str(), 0) == 0);
}

/// A rule with none of these conditions is taken to be about shell commands only.
bool is_for_tools(const Match& match) {
  return !match.effects.empty() || !match.means.empty() || !match.repositories.empty() ||
         !match.branches.empty() || !match.tool_name.empty();
}

}  // namespace

const std::string* exported_value(const Action& action, std::string_view variable) {
  if (!action.invocation) return nullptr;
  for (const auto& [name, value] : action.invocation->variables) {
    if (name == variable) return &value;
  }
  return nullptr;
}

MatchResult match_rule(const Match& match, const Action& action, const Facts& facts) {
  if (!(match.effects.empty() || match.effects.has(action.effect)) ||
      (match.skips_routine && action.is_routine) ||
      !(match.means.empty() || match.means.has(action.means)) ||
      !(match.tool_name.empty() || match.tool_name == facts.tool) ||
      (action.means == Means::tool && !is_for_tools(match))) {
    return MatchResult::no;
  }
  const auto segment = [&](const CommandPattern& one) { return match_segment(one, action); };
  const auto variable = [&](const Variable& one) { return match_variable(one, action, facts); };
  const auto repository = [&](std::string_view one) { return match_repository(one, action); };
  const auto branch = [&](std::string_view one) { return match_branch(one, action); };
  return std::min({match_any(match.segments, segment), match_all(match.env, variable),
                   match_any(match.repositories, repository), match_any(match.branches, branch)});
}

}  // namespace hubward::policy
