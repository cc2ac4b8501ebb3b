#include "base/config/load.hpp"

#include <algorithm>

#include "support/testing.hpp"

namespace hubward::config {
namespace {

Result<Settings> from_file(std::string_view text) {
  Settings settings;
  TRY(apply_file(settings, text, "config.toml"));
  return settings;
}

}  // namespace

TEST(Settings, AFlagBeatsAVariableWhichBeatsTheFile) {
  const Scratch home;
  home.write(".config/hubward/config.toml",
             "[github]\nrepo = 'file/r'\nhost = 'file.test'\n[tracker]\nmax_issues_per_hour = 9\n");
  const Environment environment({"HOME=" + home.path().string(), "GITHUB_REPO=variable/r",
                                 "GITHUB_HOST=variable.test", "GITHUB_MAX_ISSUES_PER_HOUR= "});
  const Setting& repo = *std::ranges::find(all_settings(), "--repo", &Setting::flag);
  const Settings settings =
      ok(load_settings(ok(Folders::locate(environment)), environment, {{&repo, "flag/r"}}));
  EXPECT_EQ(settings.default_repo, "flag/r");
  EXPECT_EQ(settings.host, "variable.test");
  EXPECT_EQ(settings.max_issues_per_hour, 9);
}

TEST(Settings, ReadsAFileAsPeopleSaveIt) {
  const Settings settings =
      ok(from_file("\xEF\xBB\xBFversion = 1\r\n\r\n[ Tools ]\r\n  Read-Only = \"Yes\"  "
                   "\r\ntoolsets = ['a', ' b']"));
  EXPECT_TRUE(settings.read_only);
  EXPECT_THAT(settings.toolsets, testing::Optional(ElementsAre("a", "b")));
}

TEST(Settings, NamesTheLineAndTheFix) {
  EXPECT_EQ(error_of(from_file("[github]\nrpo = 'a/b'")).text(),
            "config.toml:2: there is no setting github.rpo. Did you mean github.repo?");
  EXPECT_EQ(error_of(from_file("tracker.max_issues_per_hour = -1")).text(),
            "config.toml:1: tracker.max_issues_per_hour must be a whole number from 0 to 1000000, "
            "not \"-1\"");
  EXPECT_THAT(error_of(from_file("\n[github\n")).cause, HasSubstr("config.toml:2:"));
  EXPECT_THAT(error_of(from_file("github.repo = 'a/b'\ngithub.REPO = 'c/d'")).cause,
              HasSubstr("also set"));
  EXPECT_THAT(error_of(from_file("version = 2\nnew = 1")).text(), HasSubstr("Upgrade"));
}

TEST(Settings, SurvivesHostileNesting) {
  std::string dotted = "a";
  for (int level = 0; level < 30'000; ++level) dotted += ".a";
  EXPECT_FALSE(from_file(dotted + " = 1"));
  EXPECT_FALSE(from_file("a = " + std::string(30'000, '[')));
}

TEST(Settings, EveryDefaultCanBeTypedBack) {
  for (const Setting& setting : all_settings()) {
    if (setting.key == "repos.allow") continue;  // Its default is spelt */*.
    Settings settings;
    ok(setting.assign(settings, setting.show({}), setting.key));
    EXPECT_EQ(setting.show(settings), setting.show({}));
  }
}

TEST(Folders, IgnoresRelativeBases) {
  const Folders folders =
      ok(Folders::locate(Environment({"HOME=/h", "XDG_CONFIG_HOME=.", "XDG_CACHE_HOME=/c"})));
  EXPECT_EQ(folders.config, "/h/.config/hubward");
  EXPECT_EQ(folders.cache, "/c/hubward");
  EXPECT_EQ(folders.resolve("~/a/../b/"), "/h/b");
  EXPECT_FALSE(Folders::locate(Environment({"HOME=relative"})));
}

}  // namespace hubward::config
