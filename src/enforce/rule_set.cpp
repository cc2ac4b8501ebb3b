#include "enforce/rule_set.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::enforce {
namespace {

using policy::Decision;
using policy::Rule;
using policy::same_name;

constexpr auto before_it_runs = policy::Set<policy::Trigger>::of(
    {policy::Trigger::pre_shell_tool, policy::Trigger::pre_shell_exec});

/// This rule is in no pack, since only a change to the lists themselves may lift it.
constexpr Rule against_trespass{
    .id = trespass_rule,
    .pack = "settings",
    .triggers = before_it_runs,
    .match = {.effects = policy::Set<policy::Effect>::of({policy::Effect::trespass})},
    .priority = std::numeric_limits<std::int64_t>::max(),
    .agent_message =
        "That repository is blocked by repos.allow or repos.deny. Tell the user if you need it.",
    .is_managed = true};

/// The unreadable part may have denied anything, and an ask would let the user override it.
constexpr Rule against_a_broken_floor{
    .id = "broken-floor",
    .pack = "settings",
    .triggers = before_it_runs,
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
  return policy::named<Decision>(line.value);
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

/// Holds the overrides of either the administrator or the user.
struct RuleOverrides {
  policy::Tier tier = policy::Tier::baseline;
  /// The switches of the rule files come first, and then those of the settings.
  Switches switches;
  Lines lines;

  RuleOverrides() = default;
  RuleOverrides(const config::Settings& settings, const policy::Packs& packs)
      : tier(policy::named<policy::Tier>(settings.tier).value_or(policy::Tier::strict)),
        switches(packs.switches),
        lines(settings.rules) {
    if (packs.lacks_a_file) tier = policy::Tier::strict;
    for (const config::Override& line : settings.packs) {
      switches.push_back({line.name, line.value == "on", line.place});
    }
  }

  [[nodiscard]] bool ends_the_bypass() const {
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
    rule.enabled = rule.enabled && rule.tier <= tier && (pack == nullptr || pack->enabled);
  }
};

/// Returns whether a rule or a pack has that name.
bool check_name(RuleSet& book, std::string_view Rule::* field, std::string_view name,
                std::string_view place) {
  std::vector<std::string_view> names;
  if (field == &Rule::id) names.push_back(policy::bypass_rule);
  for (const Rule& rule : book.rules) names.push_back(rule.*field);
  if (std::ranges::any_of(names, [&](std::string_view one) { return same_name(one, name); })) {
    return true;
  }
  book.problems.push_back(
      {ErrorKind::usage,
       fmt::format("{}: there is no {} \"{}\"", place, field == &Rule::id ? "rule" : "pack",
                   abridged(name)),
       suggest(name, names, "`hubward reference built-in-rules` lists the built-in ones.")});
  return false;
}

/// A refusal under a misspelt name applies to each rule that may have been meant.
void tighten_similar_rules(RuleSet& book, const config::Override& line) {
  for (Rule& rule : book.rules) {
    if (suggest(line.name, {&rule.id, 1}, "").empty()) continue;
    rule.decision = std::max(rule.decision, decision_in(line).value_or(rule.decision));
    rule.tier = policy::Tier::baseline;
  }
}

/// Adds one party's rules. Its overrides may name those, and the ones added before.
void add_rules(RuleSet& book, policy::Packs packs, const RuleOverrides& overrides) {
  book.rules_read += packs.rules.size();
  std::ranges::remove_copy_if(packs.rules, std::back_inserter(book.rules), restates_the_bypass);
  std::ranges::move(packs.problems, std::back_inserter(book.problems));
  for (const auto& one : overrides.switches) check_name(book, &Rule::pack, one.pack, one.place);
  for (const auto& line : overrides.lines) {
    if (check_name(book, &Rule::id, id_in(line), line.place)) continue;
    if (decision_in(line) >= Decision::ask) tighten_similar_rules(book, line);
  }
  if (packs.lacks_a_file || overrides.ends_the_bypass()) book.bypass = policy::Bypass::none;
  book.arena.keep(std::move(packs.arena));
}

/// Holds a rule as the administrator requires it.
struct ManagedRule {
  Rule rule;
  /// The user's copy of the rule has this index in the rule set.
  std::size_t index = 0;
  /// The administrator requires the rule at this location.
  std::string place;
};

std::string place_that_holds(const Rule& rule, bool is_built_in, const RuleOverrides& overrides,
                             const Path& file) {
  if (const config::Override* line = line_for(rule.id, overrides.lines)) return line->place;
  if (!is_built_in) return file.parent_path() / "rules.d";
  if (const policy::PackSwitch* pack = switch_for(rule.pack, overrides.switches))
    return pack->place;
  return rule.tier == policy::Tier::strict ? file : Path();
}

std::vector<ManagedRule> held_rules(std::span<const Rule> rules, const RuleOverrides& overrides,
                                    const Path& file) {
  std::vector<ManagedRule> held;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    Rule rule = rules[index];
    overrides.apply(rule, {});
    if (!rule.enabled) continue;
    rule.is_managed = true;
    std::string place =
        place_that_holds(rule, index < policy::built_in_rules().size(), overrides, file);
    if (!place.empty()) held.push_back({rule, index, std::move(place)});
  }
  return held;
}

void warn_of_lowering(RuleSet& book, const ManagedRule& held, const RuleOverrides& user) {
  const Rule& rule = held.rule;
  if (rule.decision == Decision::allow) return;
  const config::Override* line = line_for(rule.id, user.lines);
  const policy::PackSwitch* pack = switch_for(rule.pack, user.switches);
  std::string warning;
  if (line != nullptr && decision_in(*line) < rule.decision) {
    warning = fmt::format("{} has no effect: the administrator has set rules.{} to \"{}\" in {}.",
                          line->place, rule.id, policy::name_of(rule.decision), held.place);
  } else if (line == nullptr && pack != nullptr && !pack->enabled) {
    warning = fmt::format("{} cannot turn off the rules of packs.{} that are required by {}.",
                          pack->place, rule.pack, held.place);
  }
  if (!warning.empty() && std::ranges::count(book.warnings, warning) == 0) {
    book.warnings.push_back(std::move(warning));
  }
}

/// Returns whether the priority is so high that the rule may be meant to soften a built-in one.
bool may_soften(const Rule& rule) {
  return std::ranges::any_of(policy::built_in_rules(), [&](const Rule& other) {
    return policy::refuses(other.decision) && other.decision > rule.decision &&
           other.priority < rule.priority;
  });
}

void add_to_floor(RuleSet& book, const ManagedRule& held) {
  const Rule& rule = held.rule;
  Rule& twin = book.rules.at(held.index);
  if (rule.decision == Decision::allow) {
    // An allow is an exception to the other managed rules, and the user may turn it off.
    if (!twin.enabled || twin.decision != Decision::allow) return;
  } else if (twin.decision <= rule.decision) {
    // The user's copy would only repeat it, and stays just to keep its rank among ordinary rules.
    twin = rule;
    twin.is_managed = false;
    twin.enabled = may_soften(rule);
    if (rule.decision == Decision::nudge) {
      twin.decision = Decision::allow;
      twin.user_message = twin.agent_message = {};
    }
  }
  book.rules.push_back(rule);
}

}  // namespace

RuleSet assemble_rules(const config::Settings& settings, policy::Packs own,
                       policy::Packs administrators) {
  const std::span<const Rule> built_in = policy::built_in_rules();
  RuleSet book{
      .rules = {built_in.begin(), built_in.end()},
      .bypass = policy::named<policy::Bypass>(settings.bypass).value_or(policy::Bypass::none),
      .variables = {policy::bypass_variable}};

  RuleOverrides administrator;
  std::vector<ManagedRule> floor;
  bool is_floor_broken = false;
  if (settings.floor) {
    administrator = RuleOverrides(*settings.floor, administrators);
    add_rules(book, std::move(administrators), administrator);
    floor = held_rules(book.rules, administrator, settings.floor->file);
    is_floor_broken = settings.floor->is_faulty || !book.problems.empty();
  }

  const RuleOverrides user(settings, own);
  add_rules(book, std::move(own), user);
  for (Rule& rule : book.rules) user.apply(rule, administrator);
  for (const ManagedRule& held : floor) {
    warn_of_lowering(book, held, user);
    add_to_floor(book, held);
  }
  std::erase_if(book.rules, [](const Rule& rule) { return !rule.enabled; });
  if (is_floor_broken) book.rules.push_back(against_a_broken_floor);
  book.rules.push_back(against_trespass);

  for (const Rule& rule : book.rules) {
    for (const policy::Variable& variable : rule.match.env) book.variables.push_back(variable.name);
  }
  std::ranges::sort(book.variables);
  book.variables.erase(std::ranges::unique(book.variables).begin(), book.variables.end());
  return book;
}

RuleSet load_rules(const config::Settings& settings, const config::Folders& folders) {
  policy::Packs own;
  policy::Packs administrators;
  if (!folders.config.empty()) own = policy::read_packs(folders.rules_folder(), geteuid());
  if (settings.floor) {
    administrators = policy::read_packs(folders.system_rules_folder(), folders.administrator);
  }
  return assemble_rules(settings, std::move(own), std::move(administrators));
}

}  // namespace hubward::enforce
