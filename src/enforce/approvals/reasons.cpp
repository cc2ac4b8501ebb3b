#include "enforce/approvals/reasons.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/escape.hpp"
#include "enforce/messages.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/redact_command.hpp"

namespace hubward::enforce {
namespace {

constexpr std::size_t longest_subject = 8_KiB;
constexpr std::size_t longest_details = 96_KiB;
constexpr std::size_t most_holds_compared = 8;
constexpr std::size_t most_overlaps_quoted = 5;
constexpr std::size_t longest_overlap = 400;

/// Says how much was cut, so that the user does not take a part for the whole.
std::string cut_openly(std::string text, std::size_t longest) {
  if (text.size() <= longest) return text;
  return fmt::format("{}\n[{} more are not shown]", first_bytes(text, longest),
                     format_size(text.size() - longest));
}

/// Identifies the rule, and the repositories that it asks about.
std::string matter_of(const policy::RuleMatch& hit, const RepoInfoCache& repo_info) {
  const policy::Action& action = *hit.action;
  // What was allowed for a private destination does not cover it once it has been made public.
  const bool stays_private =
      action.effect == policy::Effect::leak && action.visibility == policy::Visibility::restricted;
  return to_text(
      Json::array({hit.rule->id, hit.rule->is_managed, hit.doubt.empty(), stays_private,
                   repo_info.key_of(action.repository), repo_info.key_of(action.source)}));
}

/// Returns "" if the action is too vague for its kind to be granted.
std::string kind_of(const policy::RuleMatch& hit) {
  const policy::Action& action = *hit.action;
  if (action.repository.empty() || !hit.doubt.empty()) return {};
  if (action.effect != policy::Effect::leak) {
    return fmt::format("{} on {}", policy::name_of(action.effect), action.repository);
  }
  if (action.source.empty()) return {};
  return fmt::format("writes to {} after reading {}", action.repository, action.source);
}

/// The same command pushes different commits each time, so a permanent grant should cover such
/// pushes to that repository.
bool is_routine_of_pushing(const policy::Action& action) {
  using enum policy::Effect;
  constexpr auto effects =
      policy::Set<policy::Effect>::of({write_default_branch, write_tag, write_workflow});
  return effects.has(action.effect) && action.invocation && action.invocation->program == "git";
}

std::string undoing_of(const Evaluation& assessment, const ApprovalSubject& proposal) {
  const auto may_reach_github = [](const policy::Action& action) {
    return extent_of(action.effect) != policy::EffectScope::local &&
           action.effect != policy::Effect::lose_work;
  };
  if (proposal.project.empty() || std::ranges::none_of(assessment.actions, may_reach_github)) {
    return proposal.undoing;
  }
  return "`hubward undo` cannot take back what a command does on GitHub.";
}

}  // namespace

std::vector<ApprovalReason> holds_of(const std::vector<policy::RuleMatch>& questions,
                                     const ApprovalSubject& proposal,
                                     const RepoInfoCache& repo_info, const Redactor& redactor) {
  const bool is_command = !proposal.project.empty();
  const std::string command = is_command ? sha256_hex(proposal.subject) : "";
  const std::string command_shown = abridged(redacted_command(proposal.subject, redactor));
  const auto scope = [&](std::string key, std::string_view wording) {
    return wording.empty() ? GrantScope()
                           : GrantScope{std::move(key), on_one_line(redactor.redacted(wording))};
  };
  std::vector<ApprovalReason> holds;
  for (const policy::RuleMatch& hit : questions) {
    const std::string matter = matter_of(hit, repo_info);
    // One rule may ask about many kinds of action, and a grant names one.
    const std::string key = sha256_hex(matter + policy::name_of(hit.action->effect));
    if (std::ranges::count(holds, key, &ApprovalReason::key) > 0) continue;
    const Reasons reasons = reasons_for(
        hit, {.command = is_command ? proposal.subject : std::string_view(), .redactor = redactor});
    ApprovalReason& hold = holds.emplace_back(
        ApprovalReason{.key = key,
                       .rule = std::string(hit.rule->id),
                       .reason = reasons.for_user,
                       .advice = reasons.for_agent,
                       .source = hit.action->source,
                       .of_kind = scope(key, kind_of(hit)),
                       .is_managed = hit.rule->is_managed,
                       .is_granted_by_kind = is_command && is_routine_of_pushing(*hit.action)});
    if (!is_command) continue;
    hold.of_command =
        scope(sha256_hex(fmt::format("{} {} {}", matter, command, proposal.project)),
              fmt::format("`{}` in {} ({})", command_shown, proposal.project, hit.rule->id));
  }
  return holds;
}

namespace {

/// The queue stores a request, and the agent may hand its prompt to the model.
std::string without_likely_secrets(std::string_view text, const Redactor& redactor) {
  std::string masked;
  std::size_t done = 0;
  for (const Finding& finding : redactor.scan(text)) {
    masked += fmt::format("{}{}likely secret]", text.substr(done, finding.begin - done),
                          Redactor::marker);
    done = finding.end;
  }
  return masked.append(text.substr(done));
}

}  // namespace

ApprovalRequest request_for(const Evaluation& assessment, const ApprovalSubject& proposal,
                            std::vector<ApprovalReason> holds, const Redactor& redactor) {
  std::vector<std::string_view> targets;
  for (const policy::RuleMatch& hit : assessment.ruling.questions) {
    const std::string_view place = hit.action->repository;
    if (!place.empty() && std::ranges::count(targets, place) == 0) targets.push_back(place);
  }
  if (targets.empty() && !proposal.project.empty()) targets.emplace_back(proposal.project);
  return {
      .subject = cut_openly(redacted_command(proposal.subject, redactor), longest_subject),
      .target = abridged(redactor.redacted(fmt::to_string(fmt::join(targets, ", ")))),
      .is_command = !proposal.project.empty(),
      .details = cut_openly(without_likely_secrets(redactor.redacted(proposal.details()), redactor),
                            longest_details),
      .holds = std::move(holds),
      .undoing = undoing_of(assessment, proposal)};
}

void quote_overlaps(ApprovalRequest& request, const Evaluation& assessment,
                    const ApprovalSubject& proposal, const Labels& labels,
                    const Redactor& redactor) {
  if (std::ranges::all_of(request.holds, &std::string::empty, &ApprovalReason::source)) return;
  std::string written;
  for (const policy::Action& action : assessment.actions) {
    if (is_visible(action) && !written.ends_with(action.text + '\n')) written += action.text + '\n';
  }
  written += proposal.also_sent;
  // Redaction comes first, so that no quote can begin within a secret.
  redactor.redact(written);
  LeakMatcher overlap(written);
  for (std::size_t compared = 0; ApprovalReason & hold : request.holds) {
    if (hold.source.empty() || ++compared > most_holds_compared) continue;
    std::vector<std::string_view> folders;
    for (const Source& source : assessment.sources) {
      if (source.name != hold.source || std::ranges::count(folders, source.folder) > 0) continue;
      folders.emplace_back(source.folder);
      labels.compare(request.caller, source, overlap);
    }
    hold.is_compared = overlap.has_compared();
    hold.quotes = overlap.take_quotes();
    hold.quotes.resize(std::min(hold.quotes.size(), most_overlaps_quoted));
    for (std::string& quote : hold.quotes) quote = abridged(quote, longest_overlap);
  }
}

}  // namespace hubward::enforce
