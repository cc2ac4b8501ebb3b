#include "protocols/github/host.hpp"

#include "protocols/github/route.hpp"
#include "support/testing.hpp"

#include <rapidcheck/gtest.h>

namespace hubward::github {

TEST(Host, KnowsWhereEachKindOfGitHubHasItsApi) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"", "https://api.github.com"},
      {"https://GitHub.com/", "https://api.github.com"},
      {"api.github.com", "https://api.github.com"},
      {"https://acme.ghe.com:8443", "https://api.acme.ghe.com"},
      {"git.example.test:8443", "https://git.example.test:8443/api/v3"},
      {"https://git.example.test/api/v3/", "https://git.example.test/api/v3"},
      {"https://notgithub.com", "https://notgithub.com/api/v3"},
      {"http://127.0.0.1:81", "http://127.0.0.1:81/api/v3"},
      {"http://[::1]:81", "http://[::1]:81/api/v3"},
  };
  for (const auto& [typed, api] : cases) EXPECT_EQ(ok(Host::parse(typed)).api.text(), api);
}

TEST(Host, RefusesWhatWouldExposeTheToken) {
  for (const char* typed :
       {"http://example.test", "http://127.0.0.1.5", "http://127.999.0.1",
        "http://127.0.0.1.example.test", "http://localhost@example.test",
        "https://user:word@example.test", "ftp://example.test", "https://example.test/x"}) {
    EXPECT_FALSE(Host::parse(typed)) << typed;
  }
}

TEST(Host, TakesARepositoryAsPeoplePasteIt) {
  const Host host = ok(Host::parse("github.com"));
  for (const char* typed :
       {"o/r.js", "o/r.js.git", "https://github.com/o/r.js/issues/4", "github.com/o/r.js",
        "git@github.com:o/r.js.git", "ssh://git@github.com/o/r.js"}) {
    EXPECT_EQ(ok(host.parse_repository(typed)).full_name(), "o/r.js") << typed;
  }
  for (const char* typed : {"o", "o/r/x", "o/..", "o/r?x", "o/r x", "https://example.test/o/r"}) {
    EXPECT_FALSE(host.parse_repository(typed)) << typed;
  }
}

RC_GTEST_PROP(Route, NoValueSteersTheRequest,
              (const std::string& segment, const std::string& value)) {
  const Url root = ok(Host::parse("example.test")).api;
  const Result<Url> url = (Route::to({"o", "r"}) / segment).with("q", value).to_url(root);
  RC_PRE(url.has_value());
  const Url parsed = Url::parse(url->text()).value_or(Url());
  RC_ASSERT(parsed.path.starts_with("/api/v3/repos/o/r/"));
  RC_ASSERT(std::ranges::count(parsed.path, '/') == 6);
  RC_ASSERT(parsed.query.find('&') == std::string::npos);
}

TEST(Route, RefusesADotSegment) { EXPECT_FALSE((Route::to({"o", "r"}) / "..").to_url({})); }

}  // namespace hubward::github
