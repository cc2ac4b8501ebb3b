#include "enforce/policy/repo_filter.hpp"

#include "support/testing.hpp"

namespace hubward::policy {
namespace {

void expect_reach(const RepoFilter& reach, const std::vector<std::string>& within,
                  const std::vector<std::string>& beyond) {
  for (const std::string& place : within) EXPECT_TRUE(reach.allows(place)) << place;
  for (const std::string& place : beyond) EXPECT_FALSE(reach.allows(place)) << place;
}

}  // namespace

TEST(RepoFilter, WithNoListAllIsInReach) {
  EXPECT_FALSE(RepoFilter().is_limited());
  expect_reach({}, {"a/b", "a", "host.test/a/b", "/srv/a"}, {});
}

TEST(RepoFilter, AnAllowListNamesWholeRepositoriesInAnyCase) {
  expect_reach(
      {.allowed = {{"Org/*", "me/app", "me/lib-?"}}},
      {"org/x", "ORG/.github", "Me/App", "me/lib-1", "org", "me", "/srv/local"},
      {"org2/x", "xorg/x", "me/app2", "me/lib-12", "other", "host.test/org/x", "org/x/y", ""});
}

TEST(RepoFilter, ADenialBeatsAnAllowance) {
  expect_reach({.allowed = {{"*/*"}}, .denied = {"org/secret*", "rival/*"}},
               {"org/open", "org", "rivals/x"}, {"org/secret", "ORG/Secrets", "rival/x", "Rival"});
}

TEST(RepoFilter, ARepositoryHasToBeOnEveryAllowList) {
  expect_reach({.allowed = {{"org/*", "me/*"}, {"org/app", "other/*"}}}, {"org/app", "org"},
               {"org/lib", "me/x", "other/x", "me"});
}

}  // namespace hubward::policy
