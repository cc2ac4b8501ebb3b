#include "enforce/enforcer.hpp"

#include <array>

#include "store/database.hpp"
#include "support/deciding.hpp"

namespace hubward::enforce {

class EnforcerTest : public testing::Test, protected Deciding {
 protected:
  EnforcerTest() : Deciding({.max_issues_per_hour = 2}) {}

  Result<Admission> file_issue(const std::string& repository = "o/r") {
    return admit({{.effect = policy::Effect::create_issue, .repository = repository}});
  }
};

TEST_F(EnforcerTest, TheWindowSlides) {
  ok(file_issue());
  now += std::chrono::minutes(40);
  ok(file_issue("O/R"));
  EXPECT_EQ(error_of(file_issue()).text(),
            "issue-creation rate limit reached (2/hour). Try again in 20 minutes.");
  EXPECT_TRUE(file_issue("o/other"));
  now += std::chrono::minutes(20);
  EXPECT_TRUE(file_issue());
  EXPECT_FALSE(file_issue());
}

TEST_F(EnforcerTest, OnlyAWriteThatLeftNoTraceIsRefunded) {
  ok(file_issue());
  ok(enforcer.report(ok(file_issue()).receipt,
                     {.kind = Outcome::Kind::failed, .wrote_nothing = true}));
  ok(enforcer.report(ok(file_issue()).receipt, {.kind = Outcome::Kind::failed}));
  EXPECT_FALSE(file_issue());
}

TEST(Enforcer, CapsTheTrackerHoweverItIsSpelt) {
  for (const char* name :
       {"O/r", "o/r.git", "https://github.com/o/r", "https://github.com/o/r.git",
        "git@github.com:o/r.git", "github.com/o/r", "https://github.com/o/r/issues"}) {
    const Deciding world({.default_repo = name, .max_issues_per_hour = 1});
    const policy::Actions issue = {{.effect = policy::Effect::create_issue, .repository = "o/r"}};
    EXPECT_TRUE(world.admit(issue)) << name;
    EXPECT_FALSE(world.admit(issue)) << name;
  }
}

TEST(Enforcer, CapsWritesThatNobodyReads) {
  const Deciding world({.writes_per_minute = 1});
  const policy::Actions change = {{.effect = policy::Effect::change_inbox}};
  EXPECT_TRUE(world.admit(change));
  EXPECT_THAT(error_of(world.admit(change)).cause, HasSubstr("limits.writes_per_minute"));
}

TEST_F(EnforcerTest, WhatWasLearntLongAgoIsLookedUpAgainBeforeAWrite) {
  using policy::Visibility;
  learn("o/source", Visibility::public_);
  learn("o/r", Visibility::public_);
  std::vector<std::string> asked;
  const Request request{.actions = {{.repository = "o/source"},
                                    {.effect = policy::Effect::comment, .repository = "o/r"}},
                        .directory = "/",
                        .environment = environment,
                        .refresh = [&](const std::vector<std::string>& names) {
                          asked = names;
                          learn("o/source", Visibility::private_);
                        }};
  EXPECT_TRUE(std::holds_alternative<Allowed>(enforcer.authorize(Session(caller), request)));
  EXPECT_THAT(asked, IsEmpty());
  now += std::chrono::days(2);
  EXPECT_TRUE(std::holds_alternative<Pending>(enforcer.authorize(Session(caller), request)));
  EXPECT_THAT(asked, ElementsAre("o/r", "o/source"));
}

TEST_F(EnforcerTest, ReadsNeedNoStore) {
  ok(admit({{.repository = "o/r"}}));
  EXPECT_FALSE(is_present(scratch / "state.db"));
}

TEST_F(EnforcerTest, ADamagedStoreRefusesWrites) {
  scratch.write("state.db", std::string(200, 'x'));
  EXPECT_THAT(error_of(file_issue()).text(), HasSubstr("move it away"));
}

TEST(Database, MigratesForwardAndRefusesALaterFormat) {
  const Scratch scratch;
  constexpr auto steps = std::to_array<std::string_view>(
      {"CREATE TABLE t (a); INSERT INTO t VALUES (7)", "ALTER TABLE t ADD b DEFAULT 1"});
  ok(store::Database::open(scratch / "db", std::span(steps).first(1)));
  EXPECT_THAT(ok(ok(store::Database::open(scratch / "db", steps)).query("SELECT a + b FROM t")),
              ElementsAre("8"));
  EXPECT_THAT(error_of(store::Database::open(scratch / "db", std::span(steps).first(1))).cause,
              HasSubstr("format version 2"));
}

}  // namespace hubward::enforce
