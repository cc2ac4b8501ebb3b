// What the settings do to the rules.
#include "enforce/rule_set.hpp"

#include "enforce/policy/policy.hpp"
#include "support/administered.hpp"
#include "support/guarded.hpp"
#include "support/reading.hpp"

namespace hubward::enforce {

struct RuleSettings : testing::Test, GuardedHome {};

TEST_F(RuleSettings, TheTierHasTwoPlaces) {
  EXPECT_EQ(says("git rebase main"), "allow");
  for (const char* text : {"tier = 'strict'", "[Core]\nTier = 'STRICT'\naudit_log = false\n[packs]",
                           "tier = 'strict'\n[core]\ntier = 'baseline'"}) {
    write_settings(text);
    EXPECT_EQ(problems() + says("git rebase main"), "deny deny-git-rebase") << text;
  }
}

TEST_F(RuleSettings, OneLineChangesOneRule) {
  for (const std::string value : {"allow", "nudge", "ask", "deny"}) {
    write_settings("[rules]\ndeny-git-commit = '" + value + "'");
    EXPECT_EQ(says("git commit"), value + " deny-git-commit");
  }
  write_settings(
      "[rules]\ndeny-git-commit = 'off'\ndeny-git-push-delete-flag = 'ask'\ndeny_git_merge = "
      "'deny'");
  EXPECT_EQ(problems() + says("git commit"), "allow");
  EXPECT_EQ(says("git push -d origin x"), "ask deny-git-push-delete");
  EXPECT_EQ(says("git merge x"), "deny deny-git-merge");
  EXPECT_EQ(says("git push -f"), "deny deny-git-push-force");
}

TEST_F(RuleSettings, APackCanBeSwitchedOff) {
  for (const char* text :
       {"[packs]\nagent-gh = { enabled = false }", "[pack_override.agent-gh]\nenabled = false"}) {
    write_settings(text);
    EXPECT_EQ(problems() + says("gh repo delete a/b"), "allow") << text;
    EXPECT_EQ(says("gh auth token"), "deny deny-reveal-token");
  }
  home.write(".config/hubward/rules.d/a.yaml", "pack_override: {agent-git: {enabled: false}}");
  EXPECT_EQ(says("git commit"), "allow");
  write_settings("[packs]\nagent-git = { enabled = true }");
  EXPECT_EQ(says("git commit"), "deny deny-git-commit");
}

TEST_F(RuleSettings, AWrongNameOrValueIsNamedAndChangesNothing) {
  write_settings(
      "[rules]\ndeny-git-comit = 'off'\ndeny-git-commit = 'alow'\n[packs]\nagent = false");
  EXPECT_THAT(problems(),
              HasSubstr(R"(:2: there is no rule "deny-git-comit". Did you mean deny-git-commit?)"));
  EXPECT_THAT(problems(),
              HasSubstr(":3: rules.deny-git-commit must be off, allow, nudge, ask or deny"));
  EXPECT_THAT(problems(), HasSubstr(R"(:5: there is no pack "agent")"));
  EXPECT_EQ(says("git commit"), "deny deny-git-commit");
}

TEST_F(RuleSettings, TheLinesAroundABrokenOneStillHold) {
  write_settings("[rules]\nwarn-git-add = 'deny'\nwhat is this\nask-merge = 'deny'\n");
  EXPECT_THAT(problems(), HasSubstr("config.toml:3: "));
  EXPECT_EQ(says("git add ."), "deny warn-git-add");
  EXPECT_EQ(says("gh pr merge 1"), "deny ask-merge");
  EXPECT_EQ(says("git rebase main"), "allow");
}

TEST_F(RuleSettings, AChoiceThatMayHaveBeenLostIsTheSternest) {
  const std::vector<std::string> texts = {"tier = strict",
                                          "tier = 'strikt'",
                                          "teir = 'strict'",
                                          "tier = 'baseline'\ntier = 'strict'",
                                          "version = 2",
                                          std::string("t\0i\0e\0r\0", 8),
                                          std::string(70'000, '#'),
                                          replace_all(std::string(20, '?'), "?", "?\n")};
  for (const std::string& text : texts) {
    write_settings(text);
    EXPECT_THAT(problems(), HasSubstr("config.toml"));
    EXPECT_EQ(says("git rebase main"), "deny deny-git-rebase") << text.substr(0, 40);
  }
  write_settings("[guard]\nbypass = none");
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git commit"), "deny deny-git-commit");
}

TEST_F(RuleSettings, HubwardsOwnFilesAreProtectedWhereverTheyAre) {
  const Path real = home.write("dotfiles/hubward.toml", "");
  ok(create_folders(home / "xdg/hubward"));
  std::filesystem::create_symlink(real, home / "xdg/hubward/config.toml");
  environment.set("XDG_CONFIG_HOME", (home / "xdg").native());
  for (const std::string path :
       {"xdg/hubward/rules.d/a.yaml", "dotfiles/hubward.toml", "~/.config/hubward/config.toml",
        "~/.local/state/hubward/audit.jsonl", "/etc/hubward/config.toml"}) {
    EXPECT_EQ(says("echo >" + path), "deny deny-tamper") << path;
    EXPECT_EQ(says("cat " + path), "allow") << path;
    EXPECT_THAT(guard().evaluate({.edited_files = {path}, .directory = home.path()}).agent_message,
                HasSubstr("deny-tamper denies the change to `/"));
  }
}

TEST_F(RuleSettings, ARuleFileThatOthersCanWriteIsLeftOut) {
  add_rule("commits", "action: allow, priority: 500");
  add_rule("docker", "action: deny, priority: 600, match: {shell_segments: [{program: docker}]}");
  EXPECT_EQ(says("git commit"), "allow commits");
  AdministeredHome::set_mode(home / ".config/hubward/rules.d/commits.yaml", 0664);
  EXPECT_THAT(problems(), HasSubstr("commits.yaml is refused"));
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git commit"), "deny deny-git-commit");
  EXPECT_EQ(says("git rebase main"), "deny deny-git-rebase");
  EXPECT_EQ(says("docker ps"), "deny docker");
  AdministeredHome::set_mode(home / ".config/hubward/rules.d", 0777);
  EXPECT_THAT(problems(), HasSubstr("rules.d is refused"));
}

struct RuleFloor : testing::Test, AdministeredHome {
  ReadingRoom room;

  /// `party` is "etc" or "user".
  Path add_rule(std::string_view party, std::string_view id, std::string_view rest) const {
    return root.write(fmt::format("{}/rules.d/{}.yaml", party, id),
                      fmt::format("rules: [{{id: {}, trigger: pre_shell_exec, {}}}]", id, rest));
  }

  [[nodiscard]] RuleSet book() const { return load_rules(salvage(), folders); }

  /// The decision and its rule, and a "+" for each nudge or question.
  [[nodiscard]] std::string says(std::string_view command) const {
    const RuleSet rules = book();
    guard::ClassifierInput situation = room.situation();
    situation.watched_variables = rules.variables;
    const policy::Actions actions = guard::classify_command(command, situation);
    policy::Facts facts{.environment = environment};
    facts.triggers.add(policy::Trigger::pre_shell_exec);
    const policy::PolicyResult ruling = policy::decide(actions, rules.rules, facts, rules.bypass);
    if (ruling.decision == policy::Decision::allow) return "allow";
    const std::size_t questions =
        ruling.decision == policy::Decision::ask ? ruling.questions.size() : 0;
    return fmt::format("{} {}{}", policy::name_of(ruling.decision), ruling.decisive.rule->id,
                       std::string(ruling.nudges.size() + questions, '+'));
  }
};

TEST_F(RuleFloor, NothingOfTheUsersLiftsIt) {
  administrator("tier = 'strict'\nrules.ask-merge = 'deny'\npacks.agent-gh = true");
  add_rule("etc", "no-docker", "action: deny, match: {shell_segments: [{program: docker}]}");
  add_rule("user", "anything", "action: allow, priority: 9000");
  user(
      "guard.bypass = 'full'\n[rules]\nask-merge = 'ask'\nno-docker = 'off'\n"
      "deny-git-rebase = 'allow'\n[packs]\nagent-gh = false");
  environment.set("RETHUNK_ALLOW_SHELL", "1");
  EXPECT_EQ(says("gh pr merge 1"), "deny ask-merge");
  EXPECT_EQ(says("docker ps"), "deny no-docker");
  EXPECT_EQ(says("git rebase main"), "deny deny-git-rebase");
  EXPECT_EQ(says("gh repo delete a/b"), "deny deny-gh-repo-delete");
  EXPECT_EQ(says("git commit"), "allow");
  EXPECT_THAT(book().problems, IsEmpty());
  EXPECT_THAT(book().warnings,
              testing::UnorderedElementsAre(
                  AllOf(HasSubstr("rules.ask-merge"), HasSubstr("etc/config.toml:2")),
                  AllOf(HasSubstr("packs.agent-gh"), HasSubstr("etc/config.toml:3")),
                  AllOf(HasSubstr("rules.no-docker"), HasSubstr("etc/rules.d")),
                  HasSubstr("rules.deny-git-rebase")));
  EXPECT_EQ(book().rules.back().id, "out-of-reach");
}

TEST_F(RuleFloor, ALooseningIsOnlyADefault) {
  administrator("[rules]\nask-merge = 'allow'\ndeny-git-commit = 'ask'\n[packs]\nagent-gh = false");
  EXPECT_EQ(says("gh pr merge 1"), "allow");
  EXPECT_EQ(says("git commit"), "ask deny-git-commit+");
  EXPECT_EQ(says("gh repo delete a/b"), "allow");
  user("[rules]\nask-merge = 'ask'\ndeny-git-commit = 'deny'\n[packs]\nagent-gh = true");
  EXPECT_EQ(says("gh pr merge 1"), "ask ask-merge+");
  EXPECT_EQ(says("git commit"), "deny deny-git-commit");
  EXPECT_EQ(says("gh repo delete a/b"), "deny deny-gh-repo-delete");
  EXPECT_THAT(book().warnings, IsEmpty());
}

TEST_F(RuleFloor, TheUserMayDoWithoutAnException) {
  add_rule("etc", "no-docker", "action: deny, match: {shell_segments: [{program: docker}]}");
  add_rule("etc", "ps", "action: allow, priority: 60, match: {shell_segments: [{subcommand: ps}]}");
  EXPECT_EQ(says("docker ps"), "allow");
  user("rules.ps = 'off'");
  EXPECT_EQ(says("docker ps"), "deny no-docker");
}

TEST_F(RuleFloor, ANudgeIsGivenOnce) {
  administrator("rules.warn-git-add = 'nudge'");
  add_rule("etc", "mind-commits", "action: nudge, priority: 200, match: {effects: [commit]}");
  for (const char* text : {"", "rules.warn-git-add = 'off'"}) {
    user(text);
    EXPECT_EQ(says("git add ."), "nudge warn-git-add+");
    EXPECT_EQ(says("git commit"), "nudge mind-commits+");
  }
}

TEST_F(RuleFloor, ABrokenOneDeniesEverything) {
  add_rule("user", "anything", "action: allow, priority: 9000");
  for (const char* text : {"what", "rules.ask-merg = 'deny'", "rules.anything = 'deny'"}) {
    administrator(text);
    for (const char* command : {"ls", "$X", "echo '", "git \"$X\""}) {
      EXPECT_EQ(says(command), "deny broken-floor") << text << ": " << command;
    }
  }
  administrator("");
  user("what");
  EXPECT_EQ(says("ls"), "allow");
  add_rule("etc", "a", "action: dney");
  EXPECT_EQ(says("ls"), "deny broken-floor");
  set_mode(add_rule("etc", "a", "action: allow"), 0666);
  EXPECT_EQ(says("ls"), "deny broken-floor");
}

}  // namespace hubward::enforce
