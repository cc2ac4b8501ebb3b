#include <algorithm>
#include <regex>
#include <set>

#include "classify/github/operation.hpp"
#include "enforce/policy/names.hpp"
#include "enforce/policy/pack.hpp"
#include "enforce/policy/policy.hpp"
#include "support/guarded.hpp"
#include "tools/catalog.hpp"

namespace hubward::policy {
namespace {

std::vector<Effect> wide_effects() {
  std::vector<Effect> effects;
#define EFFECT(name, extent, meaning) \
  if (EffectScope::extent != EffectScope::local) effects.push_back(Effect::name);
#include "enforce/policy/effects.inc"
#undef EFFECT
  return effects;
}

Decision built_in_decision(Effect effect, Means means, const char* program, Tier tier) {
  std::vector<Rule> rules;
  std::ranges::copy_if(built_in_rules(), std::back_inserter(rules),
                       [&](const Rule& rule) { return rule.tier <= tier; });
  const Actions actions = {{.effect = effect,
                            .means = means,
                            .invocation = std::make_shared<Invocation>(Invocation{program})}};
  const Environment environment;
  const Facts facts{Set<Trigger>::of({Trigger::pre_shell_exec}), "", environment};
  return decide(actions, rules, facts, Bypass::local).decision;
}

}  // namespace

TEST(BuiltInRules, LeaveNoRiskyEffectWithoutARuleAtAnyEntryPoint) {
  // The last of these is an entry point that does not exist yet.
  const auto future = static_cast<Means>(names_of<Means>.size());
  for (const Effect effect : wide_effects()) {
    // The enforcer derives what is at stake in the first three, and the rules on the last three are
    // in no pack.
    constexpr auto judged_otherwise =
        Set<Effect>::of({Effect::push, Effect::write_files, Effect::connect, Effect::trespass,
                         Effect::blocked_site, Effect::write_read_only});
    if (classify::is_harmless(effect) || judged_otherwise.has(effect)) continue;
    const bool is_strict = effect == Effect::leased_push || effect == Effect::redirect_remote;
    for (const Means means :
         {Means::command, Means::refspec, Means::setting, Means::api, Means::tool, future}) {
      for (const char* program : {"git", "gh"}) {
        if (means == Means::refspec && std::string_view(program) == "gh") continue;
        EXPECT_TRUE(refuses(
            built_in_decision(effect, means, program, is_strict ? Tier::strict : Tier::baseline)))
            << name_of(effect) << " by means " << static_cast<int>(means) << " of " << program;
      }
    }
  }
}

TEST(BuiltInRules, AreThePackFiles) {
  const Packs packs = read_packs(TEST_DATA "/../../packs");
  ASSERT_EQ(packs.rules.size(), built_in_rules().size());
  std::set<std::string_view> ids;
  for (std::size_t index = 0; index < packs.rules.size(); ++index) {
    const Rule& read = packs.rules[index];
    const Rule& built = built_in_rules()[index];
    EXPECT_TRUE(ids.insert(built.id).second) << built.id;
    EXPECT_EQ(std::tie(read.id, read.pack, read.priority, read.tier, read.agent_message),
              std::tie(built.id, built.pack, built.priority, built.tier, built.agent_message));
  }
}

TEST(BuiltInRules, SuggestOnlyCommandsThatPass) {
  const GuardedHome guarded;
  for (const Tier tier : {Tier::baseline, Tier::strict}) {
    guarded.write_settings("tier = '" + name_of(tier) + "'");
    for (const Rule& rule : built_in_rules()) {
      // A command in the prose would escape the guard's own look at what it suggests.
      EXPECT_FALSE(contains(rule.agent_message, '`') || contains(rule.additional_context, '`'));
      if (rule.tier > tier || rule.instead.empty()) continue;
      EXPECT_FALSE(refuses(guarded.judge(rule.instead.back()).decision)) << rule.id;
    }
  }
}

TEST(BuiltInRules, NameOnlyToolsThatExist) {
  std::set<std::string> tools;
  for (const api::Tool& tool : tools::all_tools()) tools.emplace(tool.name);
  const std::regex tool_name("[a-z]+(_[a-z]+)+");
  for (const Rule& rule : built_in_rules()) {
    const std::string text = std::string(rule.agent_message).append(rule.additional_context);
    for (std::sregex_iterator found(text.begin(), text.end(), tool_name), end; found != end;
         ++found) {
      EXPECT_THAT(tools, testing::Contains(found->str())) << rule.id;
    }
  }
}

}  // namespace hubward::policy
