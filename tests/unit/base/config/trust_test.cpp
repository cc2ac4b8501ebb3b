// Which files are refused, and what a slip or a fault leads to.
#include "base/config/patterns.hpp"
#include "base/config/translations.hpp"
#include "support/administered.hpp"

namespace hubward::config {

struct TrustedSettings : testing::Test, AdministeredHome {
  [[nodiscard]] std::string complaint() const { return error_of(load()).text(); }
};

TEST_F(TrustedSettings, AFileThatOthersCanWriteIsRefused) {
  for (const Path& file : {user("guard.bypass = 'full'"), administrator("")}) {
    for (const auto& [mode, who] : {std::pair(0664U, "its group"), {0646U, "everyone"}}) {
      set_mode(file, mode);
      EXPECT_EQ(complaint(), fmt::format("{0} is refused: it can be written by {1}. Check what it "
                                         "holds, then run `chmod go-w {0}`.",
                                         file.native(), who));
      EXPECT_EQ(salvage().tier, "strict");
      EXPECT_THAT(salvage().denied_repositories, ElementsAre("*/*"));
    }
    set_mode(file, 0644);
    EXPECT_EQ(ok(load()).bypass, "full");
  }
  set_mode(root.write("user/github-mcp-server-config.json", "{}"), 0666);
  EXPECT_THAT(error_of(Translations::load(folders, {})).text(), HasSubstr("chmod go-w"));
}

TEST_F(TrustedSettings, EachFolderOnTheWayCounts) {
  root.write("my dotfiles/deep/hubward.toml", "tools.read_only = true");
  for (const char* folder : {"user", "links"}) ok(create_folders(root / folder));
  create_symlink(root / "my dotfiles/deep", root / "links/deep");
  std::filesystem::create_symlink("../links/deep/../deep/hubward.toml", folders.settings_file());
  for (const char* name : {"user", "links", "my dotfiles", "my dotfiles/deep"}) {
    set_mode(root / name, 0777);
    EXPECT_THAT(complaint(), HasSubstr(fmt::format("folder {} can be", (root / name).native())));
    set_mode(root / name, 01777);
    EXPECT_TRUE(ok(load()).read_only);
  }
  set_mode(root / "my dotfiles", 0770);
  EXPECT_THAT(complaint(), HasSubstr("/my dotfiles'`"));
}

TEST_F(TrustedSettings, TheOwnerCounts) {
  const Path file = administrator("");
  folders.admin_uid = 0;
  if (geteuid() == 0 && chown(file.c_str(), 4321, 0) != 0) GTEST_SKIP() << "there is only root";
  EXPECT_THAT(complaint(), AllOf(HasSubstr("not to root"), HasSubstr("sudo chown root ")));
}

TEST_F(TrustedSettings, AFloorThatCannotBeSeenIsNotAnAbsentOne) {
  create_symlink(folders.system, folders.system);
  EXPECT_THAT(complaint(), HasSubstr("symbolic links"));
  ok(remove_tree(folders.system));
  root.write("etc", "");
  EXPECT_THAT(complaint(), HasSubstr("is not a folder"));
  ok(remove_tree(folders.system));
  ok(create_folders(folders.system));
  set_mode(folders.system, 0777);
  EXPECT_THAT(complaint(), HasSubstr("chmod go-w"));
  set_mode(folders.system, 0600);
  if (geteuid() != 0) {
    EXPECT_THAT(complaint(), HasSubstr("Permission denied"));
  }
}

TEST_F(TrustedSettings, EverySlipGetsASuggestion) {
  for (const auto& [text, meant] : {std::pair("[repso]\nallow = 'a'", "repos.allow"),
                                    {"[lockdwon]", "lockdown"},
                                    {"[rule]\nask-merge = 'deny'", "rules"},
                                    {"[pack]\nagent-gh = {enabled = true}", "packs"},
                                    {"[github]\nread-only = true", "tools.read_only"},
                                    {"lockdown = true", "lockdown.enabled"},
                                    {"allow_repos = 'a'", "repos.allow"}}) {
    user(text);
    EXPECT_THAT(complaint(), HasSubstr(fmt::format("Did you mean {}?", meant)));
  }
  user("[rules]\n[packs]\n[tools]");
  for (const auto& [name, meant] : {std::pair("HUBWARD_TEIR", "HUBWARD_TIER"),
                                    {"hubward_tier", "HUBWARD_TIER"},
                                    {"HUBWARD_ALLOWED_REPOS", "HUBWARD_ALLOW_REPOS"},
                                    {"HUBWARD_REPOS_DENY", "HUBWARD_DENY_REPOS"},
                                    {"HUBWARD_LOCKDOWN", "GITHUB_LOCKDOWN_MODE"},
                                    {"HUBWARD_READ_ONLY", "GITHUB_READ_ONLY"}}) {
    environment = Environment({fmt::format("{}=1", name)});
    EXPECT_EQ(complaint(),
              fmt::format("hubward has no variable {}. Did you mean {}?", name, meant));
  }
  for (const char* name : {"BIN", "TEST_ROOT", "TEST_SECRET", "KEEP_SCRATCH", "LIVE_REPO", "HOOK",
                           "HOME", "DIR", "PORT", "SERVICE_HOST", "TOKEN", "WRITE_TOKEN", ""}) {
    environment = Environment({fmt::format("HUBWARD_{}=1", name)});
    EXPECT_TRUE(load()) << name;
  }
}

TEST_F(TrustedSettings, AFaultNearTheRepositoryListsDeniesAll) {
  environment.set("HUBWARD_DENY_REPOS", "x/y");
  for (const char* text :
       {"[repos]\nallow = []", "[repos]\nalow = ['a']", "tier = 'strict'\r[repos]\rdeny = 'a'",
        "[repo]\ndeny = ['a']", "repos.deny = a/b", "[repos\nallow = ['a']",
        "[repos]\ndeny = [\n'a/b'\n'c/d',\n]", "[repos]\ndeny = 'a/b/c'"}) {
    user(text);
    EXPECT_THAT(salvage().denied_repositories, ElementsAre("x/y", "*/*")) << text;
  }
  user("[repos]\nallow = ['a']\n[rules]\ndeny-git-commit = allow");
  EXPECT_FALSE(load());
  EXPECT_THAT(salvage().denied_repositories, ElementsAre("x/y"));
  for (const char* entry : {"HUBWARD_ALLOW_REPOS=", "HUBWARD_ALLOW_REPO=a"}) {
    environment = Environment({entry});
    EXPECT_THAT(salvage().denied_repositories, ElementsAre("*/*")) << entry;
  }
}

TEST_F(TrustedSettings, ApprovalsHaveBounds) {
  for (const char* line : {"lifetime = '1s'", "lifetime = '720h'", "wait = 0", "wait = '1h'"}) {
    user(fmt::format("approvals.{}", line));
    EXPECT_TRUE(load()) << line;
  }
  for (const char* line : {"lifetime = '999ms'", "lifetime = '720h1s'", "wait = '61m'"}) {
    user(fmt::format("approvals.{}", line));
    EXPECT_THAT(complaint(), HasSubstr("must be a duration from"));
  }
}

TEST(RepositoryPattern, TakesWhatPeoplePaste) {
  for (const char* typed :
       {"Org/Name", "org/name.git", "org/name/", "https://github.com/Org/name.git/",
        "github.com/org/name", "git@github.com:org/name.git", "ssh://git@ghe.test:22/org/name",
        "https://github.com/org/name/pull/1#top", "https://github.com/org/name?tab=readme",
        "https://api.github.com/repos/org/name"}) {
    EXPECT_EQ(repository_pattern(typed), "org/name") << typed;
  }
  for (const char* typed : {"org", "ORG/", "org/*", "https://github.com/org/", "github.com/org",
                            "https://github.com/orgs/org/repositories"}) {
    EXPECT_EQ(repository_pattern(typed), "org/*") << typed;
  }
  EXPECT_EQ(repository_pattern("*"), "*/*");
  EXPECT_EQ(repository_pattern("o?g/.git*"), "o?g/.git*");
  for (const char* typed :
       {"", "/", "/name", "a/b/c", "a b", "a/[bc]", "!a/b", "a/..", "a//", "a.b/c", "../a/b",
        "https://github.com", "https://github.com/a/b/ c/d", "ä/b"}) {
    EXPECT_EQ(repository_pattern(typed), std::nullopt) << typed;
  }
}

}  // namespace hubward::config
