#include "enforce/rule_set.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/policy/repo_filter.hpp"

namespace hubward::enforce {
namespace {

using policy::Decision;
using policy::Rule;
using policy::same_name;

/// This rule is in no pack, since only a change to the lists themselves may lift it.
constexpr Rule deny_blocked_repo{
    .id = blocked_repo_rule,
    .pack = "settings",
    .triggers = policy::before_acting,
    .match = {.effects = policy::Set<policy::Effect>::of({policy::Effect::trespass})},
    .priority = std::numeric_limits<std::int64_t>::max(),
    .agent_message =
        "That repository is blocked by repos.allow or repos.deny. Tell the user if you need it.",
    .is_managed = true};

constexpr Rule deny_read_only_repo{
    .id = "deny-read-only-repository",
    .pack = "settings",
    .triggers = policy::before_acting,
    .match = {.effects = policy::Set<policy::Effect>::of({policy::Effect::write_read_only})},
    .priority = std::numeric_limits<std::int64_t>::max(),
    .agent_message =
        "The settings let you read that repository, but not write to it (repos.write, or "
        "read_only). Tell the user if you need to.",
    .is_managed = true};

constexpr Rule deny_blocked_site{
    .id = "deny-blocked-site",
    .pack = "settings",
    .triggers = policy::before_acting,
    .match = {.effects = policy::Set<policy::Effect>::of({policy::Effect::blocked_site})},
    .priority = std::numeric_limits<std::int64_t>::max(),
    .agent_message =
        "That site is not in sandbox.only_sites (--only-sites). Tell the user if you need it.",
    .is_managed = true};

/// The unreadable part may have denied anything, and an ask would let the user override it.
constexpr Rule deny_on_managed_error{
    .id = "broken-floor",
    .pack = "settings",
    .triggers = policy::before_acting,
    .match = {.effects = policy::Set<policy::Effect>().complement()},
    .priority = std::numeric_limits<std::int64_t>::max(),
    .agent_message =
        "The administrator's settings or rules have an error, so nothing may run until it is "
        "fixed. Ask the user to run `hubward validate` in their own terminal.",
    .is_managed = true};

/// Buckler's bypass is a rule, which comes along when its packs are copied. Read as one, it would
/// lift every pack whatever the settings say.
bool restates_the_bypass(const Rule& rule) {
  return rule.id == policy::bypass_rule && rule.decision == policy::Decision::allow &&
         rule.match.env.size() == 1 && rule.match.env.front().name == policy::bypass_variable;
}

using Switches = std::vector<policy::PackSwitch>;
using Lines = std::vector<config::Override>;

/// Buckler's source and its manual disagree on one id.
std::string_view id_in(const config::Override& line) {
  if (same_name(line.name, "deny-git-push-delete-flag")) return "deny-git-push-delete";
  return line.name;
}

/// Returns nothing for "off".
std::optional<Decision> decision_in(const config::Override& line) {
  return policy::from_name<Decision>(line.value);
}

/// Returns the last override for the rule, or null.
const config::Override* line_for(std::string_view id, const Lines& lines) {
  const auto found = std::ranges::find_if(
      std::views::reverse(lines), [&](const auto& line) { return same_name(id_in(line), id); });
  return found != lines.rend() ? &*found : nullptr;
}

const policy::PackSwitch* switch_for(std::string_view pack, const Switches& switches) {
  const auto found = std::ranges::find_if(
      std::views::reverse(switches), [&](const auto& one) { return same_name(one.pack, pack); });
  return found != switches.rend() ? &*found : nullptr;
}

void apply_everyday(Rule& rule) {
  using enum policy::InEveryday;
  if (rule.in_everyday == off) rule.enabled = false;
  if (rule.in_everyday == ask || rule.in_everyday == ask_unless_routine)
    rule.decision = Decision::ask;
  rule.match.skips_routine = rule.in_everyday == ask_unless_routine;
}

/// Holds the overrides of either the administrator or the user.
struct RuleOverrides {
  policy::Tier tier = policy::Tier::baseline;
  /// The switches of the rule files come first, and then those of the settings.
  Switches switches;
  Lines lines;

  RuleOverrides() = default;
  RuleOverrides(const config::Settings& settings, const policy::Packs& packs)
      : tier(policy::from_name<policy::Tier>(settings.tier).value_or(policy::Tier::strict)),
        switches(packs.switches),
        lines(settings.rules) {
    if (packs.has_unread_file) tier = policy::Tier::strict;
    for (const config::Override& line : settings.packs) {
      switches.push_back({line.name, line.value == "on", line.location});
    }
  }

  [[nodiscard]] bool disables_bypass() const {
    const config::Override* line = line_for(policy::bypass_rule, lines);
    return line != nullptr && decision_in(*line) != Decision::allow;
  }

  /// A rule that a line names is in force whatever its tier and its pack.
  void apply(Rule& rule, const RuleOverrides& defaults) const {
    const config::Override* line = line_for(rule.id, lines);
    if (line == nullptr) line = line_for(rule.id, defaults.lines);
    if (line != nullptr) {
      std::optional<Decision> decision = decision_in(*line);
      if (line->is_guess) decision = std::max(decision.value_or(rule.decision), rule.decision);
      rule.enabled = decision.has_value();
      if (decision == Decision::allow && rule.decision != decision) {
        rule.user_message = rule.agent_message = {};  // They tell why not.
      }
      rule.decision = decision.value_or(rule.decision);
      return;
    }
    const policy::PackSwitch* pack = switch_for(rule.pack, switches);
    if (pack == nullptr) pack = switch_for(rule.pack, defaults.switches);
    const bool is_in_tier = rule.tier != policy::Tier::strict || tier == policy::Tier::strict;
    rule.enabled = rule.enabled && is_in_tier && (pack == nullptr || pack->enabled);
    if (tier == policy::Tier::everyday) apply_everyday(rule);
  }
};

/// Returns whether a rule or a pack has that name.
bool check_name(RuleSet& rule_set, std::string_view Rule::* field, std::string_view name,
                std::string_view location) {
  std::vector<std::string_view> names;
  if (field == &Rule::id) names.push_back(policy::bypass_rule);
  for (const Rule& rule : rule_set.rules) names.push_back(rule.*field);
  if (std::ranges::any_of(names, [&](std::string_view one) { return same_name(one, name); })) {
    return true;
  }
  rule_set.problems.push_back(
      {ErrorKind::usage,
       fmt::format("{}: there is no {} \"{}\"", location, field == &Rule::id ? "rule" : "pack",
                   abridged(name)),
       suggest(name, names, "`hubward reference built-in-rules` lists the built-in ones.")});
  return false;
}

/// A refusal under a misspelt name applies to each rule that may have been meant.
void tighten_similar_rules(RuleSet& rule_set, const config::Override& line) {
  for (Rule& rule : rule_set.rules) {
    if (suggest(line.name, {&rule.id, 1}, "").empty()) continue;
    rule.decision = std::max(rule.decision, decision_in(line).value_or(rule.decision));
    rule.tier = policy::Tier::baseline;
  }
}

/// Adds one party's rules. Its overrides may name those, and the ones added before.
void add_rules(RuleSet& rule_set, policy::Packs packs, const RuleOverrides& overrides) {
  rule_set.rules_read += packs.rules.size();
  std::ranges::remove_copy_if(packs.rules, std::back_inserter(rule_set.rules), restates_the_bypass);
  std::ranges::move(packs.problems, std::back_inserter(rule_set.problems));
  for (const auto& one : overrides.switches)
    check_name(rule_set, &Rule::pack, one.pack, one.location);
  for (const auto& line : overrides.lines) {
    if (check_name(rule_set, &Rule::id, id_in(line), line.location)) continue;
    if (decision_in(line) >= Decision::ask) tighten_similar_rules(rule_set, line);
  }
  if (packs.has_unread_file || overrides.disables_bypass()) rule_set.bypass = policy::Bypass::none;
  rule_set.arena.keep(std::move(packs.arena));
}

/// Holds a rule as the administrator requires it.
struct ManagedRule {
  Rule rule;
  /// The user's copy of the rule has this index in the rule set.
  std::size_t index = 0;
  /// The administrator requires the rule at this location.
  std::string location;
};

std::string managed_location(const Rule& rule, bool is_built_in, const RuleOverrides& overrides,
                             const Path& file) {
  if (const config::Override* line = line_for(rule.id, overrides.lines)) return line->location;
  if (!is_built_in) return file.parent_path() / "rules.d";
  if (const policy::PackSwitch* pack = switch_for(rule.pack, overrides.switches))
    return pack->location;
  return rule.tier == policy::Tier::strict ? file : Path();
}

std::vector<ManagedRule> find_managed_rules(std::span<const Rule> rules,
                                            const RuleOverrides& overrides, const Path& file) {
  std::vector<ManagedRule> managed;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    Rule rule = rules[index];
    overrides.apply(rule, {});
    if (!rule.enabled) continue;
    rule.is_managed = true;
    std::string location =
        managed_location(rule, index < policy::built_in_rules().size(), overrides, file);
    if (!location.empty()) managed.push_back({rule, index, std::move(location)});
  }
  return managed;
}

void warn_if_loosened(RuleSet& rule_set, const ManagedRule& managed, const RuleOverrides& user) {
  const Rule& rule = managed.rule;
  if (rule.decision == Decision::allow) return;
  const config::Override* line = line_for(rule.id, user.lines);
  const policy::PackSwitch* pack = switch_for(rule.pack, user.switches);
  std::string warning;
  if (line != nullptr && decision_in(*line) < rule.decision) {
    warning =
        fmt::format("{} has no effect: the administrator has set rules.{} to \"{}\" in {}.",
                    line->location, rule.id, policy::name_of(rule.decision), managed.location);
  } else if (line == nullptr && pack != nullptr && !pack->enabled) {
    warning = fmt::format("{} cannot turn off the rules of packs.{} that are required by {}.",
                          pack->location, rule.pack, managed.location);
  }
  if (!warning.empty() && std::ranges::count(rule_set.warnings, warning) == 0) {
    rule_set.warnings.push_back(std::move(warning));
  }
}

/// Returns whether the priority is so high that the rule may be meant to soften a built-in one.
bool may_soften(const Rule& rule) {
  return std::ranges::any_of(policy::built_in_rules(), [&](const Rule& other) {
    return policy::refuses(other.decision) && other.decision > rule.decision &&
           other.priority < rule.priority;
  });
}

void add_managed_rule(RuleSet& rule_set, const ManagedRule& managed) {
  const Rule& rule = managed.rule;
  Rule& user_copy = rule_set.rules.at(managed.index);
  if (rule.decision == Decision::allow) {
    // An allow is an exception to the other managed rules, and the user may turn it off.
    if (!user_copy.enabled || user_copy.decision != Decision::allow) return;
  } else if (user_copy.decision <= rule.decision) {
    // The user's copy would only repeat it, and stays just to keep its rank among ordinary rules.
    user_copy = rule;
    user_copy.is_managed = false;
    user_copy.enabled = may_soften(rule);
    if (rule.decision == Decision::nudge) {
      user_copy.decision = Decision::allow;
      user_copy.user_message = user_copy.agent_message = {};
    }
  }
  rule_set.rules.push_back(rule);
}

void drop_unneeded(std::vector<Rule>& rules, const RuleOverrides& user) {
  for (Rule& rule : rules) {
    const auto is_needed = [&](const Rule& other) {
      return other.enabled && other.decision == Decision::deny && same_name(other.id, rule.needs);
    };
    if (!rule.needs.empty() && line_for(rule.id, user.lines) == nullptr &&
        std::ranges::none_of(rules, is_needed))
      rule.enabled = false;
  }
  std::erase_if(rules, [](const Rule& rule) { return !rule.enabled; });
}

RuleSet assemble_one(const config::Settings& settings, policy::Packs user_packs,
                     policy::Packs managed_packs) {
  const std::span<const Rule> built_in = policy::built_in_rules();
  RuleSet rule_set{
      .rules = {built_in.begin(), built_in.end()},
      .bypass = policy::from_name<policy::Bypass>(settings.bypass).value_or(policy::Bypass::none),
      .variables = {policy::bypass_variable}};

  RuleOverrides administrator;
  std::vector<ManagedRule> managed_rules;
  bool has_managed_error = false;
  if (settings.managed) {
    administrator = RuleOverrides(*settings.managed, managed_packs);
    add_rules(rule_set, std::move(managed_packs), administrator);
    managed_rules = find_managed_rules(rule_set.rules, administrator, settings.managed->file);
    has_managed_error = settings.managed->has_errors || !rule_set.problems.empty();
  }

  const RuleOverrides user(settings, user_packs);
  add_rules(rule_set, std::move(user_packs), user);
  for (Rule& rule : rule_set.rules) user.apply(rule, administrator);
  for (const ManagedRule& managed : managed_rules) {
    warn_if_loosened(rule_set, managed, user);
    add_managed_rule(rule_set, managed);
  }
  drop_unneeded(rule_set.rules, user);
  if (has_managed_error) rule_set.rules.push_back(deny_on_managed_error);
  rule_set.rules.push_back(deny_read_only_repo);
  rule_set.rules.push_back(deny_blocked_site);
  rule_set.rules.push_back(deny_blocked_repo);

  for (const Rule& rule : rule_set.rules) {
    for (const policy::Variable& variable : rule.match.env)
      rule_set.variables.push_back(variable.name);
  }
  std::ranges::sort(rule_set.variables);
  rule_set.variables.erase(std::ranges::unique(rule_set.variables).begin(),
                           rule_set.variables.end());
  return rule_set;
}

/// A section also has the settings of the wider sections around it.
config::Settings within_section(config::Settings settings, const config::RepoSection& section) {
  for (const config::RepoSection& other : settings.sections) {
    if (other.pattern != section.pattern &&
        !policy::matches_repository(other.pattern, section.pattern))
      continue;
    if (!other.tier.empty()) settings.tier = other.tier;
    std::ranges::copy(other.rules, std::back_inserter(settings.rules));
  }
  return settings;
}

}  // namespace

policy::RuleLists RuleSet::lists_for(std::span<const std::string_view> repositories) const {
  policy::RuleLists lists;
  for (const std::string_view repository : repositories) {
    std::span<const Rule> chosen = rules;
    for (const Variant& section : sections) {
      if (repository.empty()) {
        lists.emplace_back(section.rules);
      } else if (policy::matches_repository(section.pattern, repository)) {
        chosen = section.rules;
      }
    }
    lists.push_back(chosen);
  }
  if (lists.empty()) lists.emplace_back(rules);
  for (const Variant& project : projects) lists.emplace_back(project.rules);
  return lists;
}

RuleSet assemble_rules(const config::Settings& settings, const policy::Packs& user_packs,
                       const policy::Packs& managed_packs) {
  RuleSet rule_set = assemble_one(settings, user_packs, managed_packs);
  const auto variant_for = [&](const config::Settings& changed) {
    RuleSet variant = assemble_one(changed, user_packs, managed_packs);
    for (Error& problem : variant.problems) {
      if (std::ranges::count(rule_set.problems, problem.cause, &Error::cause) == 0)
        rule_set.problems.push_back(std::move(problem));
    }
    rule_set.arena.keep(std::move(variant.arena));
    return std::move(variant.rules);
  };
  for (const config::RepoSection& section : settings.sections)
    rule_set.sections.push_back({section.pattern, variant_for(within_section(settings, section))});
  for (const auto& project : settings.projects) {
    config::Settings tightened = settings;
    tightened.tier = config::stricter_tier(settings.tier, project->tier);
    std::ranges::copy(project->rules, std::back_inserter(tightened.rules));
    std::vector<Rule> rules = variant_for(tightened);
    // What the project leaves as it is must stay open to the user's sections.
    std::erase_if(rules, [&](const Rule& rule) {
      return policy::refuses(rule.decision) && project->tier == "everyday" &&
             line_for(rule.id, project->rules) == nullptr;
    });
    rule_set.projects.push_back({project->file, std::move(rules)});
  }
  return rule_set;
}

RuleSet load_rules(const config::Settings& settings, const config::Folders& folders) {
  policy::Packs user_packs;
  policy::Packs managed_packs;
  if (!folders.config.empty()) user_packs = policy::read_packs(folders.rules_folder(), geteuid());
  if (settings.managed) {
    managed_packs = policy::read_packs(folders.system_rules_folder(), folders.admin_uid);
  }
  return assemble_rules(settings, user_packs, managed_packs);
}

}  // namespace hubward::enforce
