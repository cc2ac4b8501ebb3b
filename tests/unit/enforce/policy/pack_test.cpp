#include "enforce/policy/pack.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/text.hpp"
#include "support/testing.hpp"

namespace hubward::policy {
namespace {

Packs pack_of(std::string_view text) {
  Packs packs;
  read_pack(packs, text, "mine.yaml");
  return packs;
}

std::vector<std::string> ids_in(const Packs& packs) {
  std::vector<std::string> ids;
  ids.reserve(packs.rules.size());
  for (const Rule& rule : packs.rules) ids.emplace_back(rule.id);
  return ids;
}

std::string problems_in(const Packs& packs) {
  std::string text;
  for (const Error& problem : packs.problems) text += problem.text() + '\n';
  return text;
}

/// Four lines.
std::string rule_text(std::string_view id, std::string_view action = "deny") {
  return fmt::format(
      "  - id: {}\n    trigger: pre_shell_exec\n    action: {}\n    match: {{effects: [push]}}\n",
      id, action);
}

}  // namespace

TEST(Pack, ReadsEveryMember) {
  const Packs packs = pack_of(R"(
pack: own
version: "1"
defaults: {tier: strict}
pack_override: {agent-gh: {enabled: false}}
rules:
  - id: a
    trigger: [pre_shell_tool, post_tool_failure]
    action: ask
    priority: -3
    enabled: no
    user_message: null
    agent_message: |
      Two
      lines
    match:
      effects: [force-push]
      means: api
      tool_name: Shell
      env: {A: 1}
      shell_segments:
        - {program: gh, subcommand: "repo  delete", flags_any: [], flags_all: [--yes]}
)");
  ASSERT_EQ(problems_in(packs), "");
  const Rule& rule = packs.rules.at(0);
  EXPECT_EQ(std::tuple(rule.pack, rule.decision, rule.priority, rule.tier, rule.enabled),
            std::tuple("own", Decision::ask, -3, Tier::strict, false));
  EXPECT_TRUE(rule.triggers.has(Trigger::post_tool_failure));
  EXPECT_EQ(std::tuple(rule.user_message, rule.agent_message), std::tuple("", "Two\nlines"));
  EXPECT_TRUE(rule.match.effects.has(Effect::force_push) && rule.match.means.has(Means::api));
  EXPECT_EQ(std::tuple(rule.match.tool_name, rule.match.env[0].value), std::tuple("Shell", "1"));
  EXPECT_THAT(rule.match.segments[0].subcommand, ElementsAre("repo", "delete"));
  EXPECT_THAT(rule.match.segments[0].flags_all, ElementsAre("--yes"));
  EXPECT_FALSE(packs.switches.at(0).enabled);
}

TEST(Pack, ReadsAFileAsPeopleSaveIt) {
  const Packs packs = pack_of(
      "\xEF\xBB\xBF---\r\nRules:\r\n- &a {ID: a, Trigger: Pre-Shell-Exec, Action: ' DENY '}\r\n"
      "- {<<: *a, ID: b}\r\n");
  EXPECT_EQ(problems_in(packs), "");
  EXPECT_THAT(ids_in(packs), ElementsAre("a", "b"));
  EXPECT_EQ(packs.rules.at(1).pack, "mine");
  EXPECT_EQ(problems_in(pack_of("")) + problems_in(pack_of("# nothing yet\nrules:\n")), "");
}

TEST(Pack, AFaultCostsOnlyItsRuleAndIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {rule_text("b", "dney"), R"(mine.yaml:8: action cannot be "dney". Did you mean deny?)"},
      {"  - id: b\n    action: deny\n", "mine.yaml:6: the rule has no trigger"},
      {rule_text("b") + "    priority: high\n", "mine.yaml:10: priority must be a whole number"},
      {rule_text("b", "allow") + "    env: {A: b}\n", R"(mine.yaml:10: there is no key "env")"},
      {rule_text("b", "allow") + "    action: nudge\n", "mine.yaml:10: action is also set"},
      {"  - {id: b, trigger: pre_shell_exec, action: deny, mach: {}}\n", "Did you mean match?"},
      {"  - just text\n", "mine.yaml:6: lines of the form"},
      {rule_text("b") + "    user_message: \"open\n", "mine.yaml:10: "},
      {rule_text("b") + "    user_message: Blocked: no\n", "mine.yaml:10: "},
      {rule_text("b") + "    instead: [a\n", "mine.yaml:10: "},
  };
  for (const auto& [broken, problem] : cases) {
    const Packs packs = pack_of("rules:\n" + rule_text("a") + broken + rule_text("c"));
    std::vector<std::string> ids = ids_in(packs);
    EXPECT_EQ(std::erase(ids, "broken-rule"), contains(broken, "allow") ? 0U : 1U) << broken;
    EXPECT_THAT(ids, ElementsAre("a", "c")) << broken;
    EXPECT_THAT(problems_in(packs), HasSubstr(problem));
  }
}

TEST(Pack, ARefusalOutlivesAStrayKey) {
  const Packs packs = pack_of("rules:\n" + rule_text("a") + "    owner: me\n");
  EXPECT_THAT(ids_in(packs), ElementsAre("a"));
  EXPECT_THAT(problems_in(packs), HasSubstr("mine.yaml:6"));
}

TEST(Pack, ALaterVersionOnlyTightens) {
  const Packs packs = pack_of("version: 2\npack_override: {shell: {enabled: false}}\nrules:\n" +
                              rule_text("a", "allow") + rule_text("b"));
  EXPECT_THAT(ids_in(packs), ElementsAre("b"));
  EXPECT_THAT(packs.switches, IsEmpty());
  EXPECT_THAT(problems_in(packs), HasSubstr("mine.yaml:1: this hubward reads rule files of"));
}

TEST(Pack, BoundsDepthAndAliases) {
  std::string bomb = "x-0: &n0 [a, a]\n";
  for (int level = 1; level < 12; ++level) {
    bomb += fmt::format("x-{0}: &n{0} [*n{1}, *n{1}, *n{1}, *n{1}, *n{1}]\n", level, level - 1);
  }
  EXPECT_THAT(problems_in(pack_of(bomb)), HasSubstr("aliases"));
  EXPECT_THAT(problems_in(pack_of("x-a: &a [*a]")), HasSubstr("a node that contains it"));
  EXPECT_THAT(problems_in(pack_of("x-a: " + std::string(5000, '['))), HasSubstr("levels deep"));
  EXPECT_THAT(problems_in(pack_of("pack: a\n---\npack: b")), HasSubstr("second document"));
  EXPECT_THAT(problems_in(pack_of(",pack: a")), HasSubstr("mine.yaml:1: "));
}

TEST(Pack, ReadsAFolderInOrderAndPassesOverWhatItCannot) {
  const Scratch folder;
  for (const auto& [name, id] :
       {std::pair("b.YML", "b"), {"a.yaml", "a"}, {"._a.yaml", "hidden"}, {"a.yaml.bak", "old"}}) {
    folder.write(name, "rules:\n" + rule_text(id));
  }
  folder.write("a-large.yaml", std::string(max_pack_bytes + 1, '#'));
  ASSERT_EQ(mkfifo((folder / "a-pipe.yaml").c_str(), S_IRUSR), 0);
  const Packs packs = read_packs(folder.path());
  EXPECT_THAT(ids_in(packs), ElementsAre("a", "b"));
  EXPECT_THAT(problems_in(packs), HasSubstr("a-large.yaml is larger than 128 KiB"));
  EXPECT_THAT(problems_in(packs), HasSubstr("a-pipe.yaml is not a regular file"));
}

}  // namespace hubward::policy
