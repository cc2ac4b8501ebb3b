// What the settings do to the rules.
#include "support/guarded.hpp"

namespace hubward::decide {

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
    EXPECT_THAT(guard().judge({.edited_files = {path}, .directory = home.path()}).agent_message,
                HasSubstr("deny-tamper denies the change to `/"));
  }
}

}  // namespace hubward::decide
