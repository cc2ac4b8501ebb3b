#include <algorithm>

#include "support/administered.hpp"

namespace hubward::config {

struct SettingsFloor : testing::Test, AdministeredHome {};

TEST_F(SettingsFloor, NoFileVariableOrFlagLowersIt) {
  struct Case {
    std::string key, floor, milder, stricter;
  };
  const std::vector<Case> cases = {{"github.host", "a.test", "b.test", "a.test"},
                                   {"github.timeout_seconds", "9", "10", "8"},
                                   {"tracker.max_issues_per_hour", "2", "3", "0"},
                                   {"tracker.footer", "By an agent", "", "By an agent"},
                                   {"tools.read_only", "true", "false", "true"},
                                   {"tools.result_bytes", "9000", "9001", "5000"},
                                   {"log.file", "/a", "/dev/null", "/a"},
                                   {"log.commands", "true", "false", "true"},
                                   {"core.tier", "strict", "baseline", "strict"},
                                   {"guard.bypass", "local", "full", "none"},
                                   {"flow.audience", "repository", "owner", "repository"},
                                   {"limits.writes_per_minute", "9", "10", "0"},
                                   {"limits.writes_per_hour", "9", "10", "8"},
                                   {"approvals.lifetime", "10m", "1h", "90s"},
                                   {"approvals.wait", "10s", "1m", "1s"},
                                   {"lockdown.enabled", "true", "false", "true"},
                                   {"lockdown.cache_ttl", "1m", "61s", "5s"}};
  for (const auto& [key, floor, milder, stricter] : cases) {
    SCOPED_TRACE(key);
    const Setting& setting = *std::ranges::find(all_settings(), key, &Setting::key);
    const Path file = administrator(fmt::format("{} = '{}'", key, floor));
    user("");
    EXPECT_EQ(setting.show(ok(load())), floor);

    const Settings by_flag = ok(load_settings(folders, {}, {{&setting, milder}}));
    const Settings by_variable =
        ok(load_settings(folders, Environment({fmt::format("{}={}", setting.variable, milder)})));
    user(fmt::format("{} = '{}'", key, milder));
    for (const Settings& settings : {by_flag, by_variable, ok(load())}) {
      EXPECT_EQ(setting.show(settings), floor);
      EXPECT_THAT(settings.warnings,
                  ElementsAre(AllOf(HasSubstr(key), HasSubstr(file.native() + ":1"))));
    }

    user(fmt::format("{} = '{}'", key, stricter));
    EXPECT_EQ(setting.show(ok(load())), stricter);
    EXPECT_THAT(ok(load()).warnings, IsEmpty());
  }
}

TEST_F(SettingsFloor, OnlyWhatIsWrittenBinds) {
  EXPECT_EQ(ok(load()).managed, nullptr);
  administrator("github.repo = 'a/b'\nguard.bypass = 'full'\ntools.read_only = false");
  EXPECT_EQ(ok(load()).bypass, "full");
  user("github.repo = 'c/d'\nlimits.writes_per_hour = 9999\ntools.read_only = true");
  const Settings settings = ok(load());
  EXPECT_EQ(settings.default_repo, "c/d");
  EXPECT_EQ(settings.writes_per_hour, 9999);
  EXPECT_TRUE(settings.read_only);
  EXPECT_THAT(settings.warnings, IsEmpty());
}

TEST_F(SettingsFloor, ListsGrowOrAreKeptApart) {
  administrator("[repos]\nallow = ['org']\ndeny = ['org/keys']\n[tools]\nexclude = ['get_me']");
  EXPECT_THAT(ok(load()).allowed_repositories, ElementsAre("org/*"));
  user("[repos]\nallow = ['org/a*']\ndeny = ['org/b']");
  EXPECT_THAT(ok(load()).denied_repositories, ElementsAre("org/b", "org/keys"));
  EXPECT_THAT(ok(load()).warnings, IsEmpty());

  user("[repos]\nallow = ['*']\n[tools]\nexclude = []");
  const Settings settings = ok(load());
  EXPECT_THAT(settings.excluded_tools, ElementsAre("get_me"));
  EXPECT_THAT(settings.managed->allowed_repositories, ElementsAre("org/*"));
  EXPECT_THAT(settings.warnings, ElementsAre(HasSubstr("tools.exclude"), HasSubstr("repos.allow")));
}

}  // namespace hubward::config
