#include "credentials/gh_environment.hpp"
#include "support/testing.hpp"

namespace hubward::credentials {
namespace {

TEST(ForGh, KnowsWhichHostsShareAVariable) {
  const auto strays = [](std::string_view home, const std::string& other) {
    return !host_sharing_token(ok(github::Host::parse(home)), std::vector{other}).empty();
  };
  EXPECT_FALSE(strays("github.com", "other.test"));
  EXPECT_TRUE(strays("github.com", "github.localhost"));
  EXPECT_TRUE(strays("github.com", "tenant.ghe.com"));
  EXPECT_TRUE(strays("tenant.ghe.com", "github.com"));
  EXPECT_TRUE(strays("server.test", "other.test"));
  EXPECT_FALSE(strays("server.test", "github.com"));
  EXPECT_EQ(gh_variable_for(ok(github::Host::parse("github.com"))), "GH_TOKEN");
}

TEST(CredentialProvider, TakesTheFirstVariableAsAFileWouldGiveIt) {
  const auto credential_in = [](const Environment& environment) {
    const config::Settings settings;
    const config::Folders folders;
    const github::Host host = ok(github::Host::parse("example.test"));
    const auto http = github::curl_http({});
    Redactor redactor;
    CredentialProvider credential_provider(
        {{environment, folders, settings, redactor}, host, *http});
    return credential_provider.get(Access::read, Deadline(Duration(0)));
  };
  const Environment three(
      {"GH_TOKEN=third", "GITHUB_TOKEN=\xEF\xBB\xBFsecond\r\n", "GITHUB_PERSONAL_ACCESS_TOKEN="});
  EXPECT_EQ(ok(credential_in(three)).token.reveal(), "second");
  EXPECT_FALSE(credential_in(Environment({"GITHUB_TOKEN=a\r\nX-Other: b"})));
}

}  // namespace
}  // namespace hubward::credentials
