#include "enforce/policy/site_filter.hpp"

#include "support/testing.hpp"

namespace hubward::policy {
namespace {

TEST(SiteFilter, MatchesWholeNamesAndPorts) {
  const SiteFilter filter{.named = {"Docs.test:443", "*.corp.test", "db.test:5432"}};
  for (const char* site : {"docs.test", "a.b.corp.test", "db.test:5432"})
    EXPECT_TRUE(filter.is_named(site)) << site;
  for (const char* site :
       {"docs.test:22", "docs.test.evil.test", "evilcorp.test", "corp.test", "db.test"})
    EXPECT_FALSE(filter.is_trusted(site)) << site;
}

TEST(SiteFilter, BuiltInSitesAreTrustedButNotNamed) {
  const SiteFilter filter;
  EXPECT_TRUE(filter.is_trusted("api.anthropic.com"));
  EXPECT_FALSE(filter.is_named("api.anthropic.com"));
  EXPECT_TRUE(SiteFilter{.only = {"@registries"}}.is_blocked("api.anthropic.com"));
  EXPECT_FALSE(SiteFilter{.only = {"@models"}}.is_blocked("api.anthropic.com"));
}

}  // namespace
}  // namespace hubward::policy
