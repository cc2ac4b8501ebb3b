#include "config/secrets_file.hpp"

#include "support/testing.hpp"

namespace hubward::config {
namespace {

std::string token_in_text(std::string_view text) {
  const std::vector<std::string> keys = {"FIRST", "SECOND"};
  const auto found = find_secret(text, keys, "secrets.env");
  if (!found) return found.error().text();
  const std::optional<NamedSecret>& secret = *found;
  return secret ? secret->value.reveal() : "none";
}

}  // namespace

TEST(SecretsFile, ReadsLinesAsPeopleTypeThem) {
  for (const std::string_view text :
       {"FIRST=t0ken", "\uFEFFFIRST=t0ken\r\n", "A=b\rFIRST=t0ken\r", "\n\n  first = t0ken  \n",
        "export FIRST='t0ken'", "export\tFIRST=\"t0ken\" # mine", "FIRST=t0ken # it's mine",
        "#FIRST=old\nFIRST=t0ken", "SECOND=other\nFIRST=t0ken", "FIRST=\nSECOND=t0ken",
        "FIRST=t0ken\nFIRST=\"t0ken\"", "OTHER=\"open\nFIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "t0ken") << text;
  }
  for (const std::string_view text : {"", "t0ken", "FIRST", "FIRST_OLD=t0ken", "MY_FIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "none") << text;
  }
}

TEST(SecretsFile, NamesWhatIsAmbiguousWithoutQuotingIt) {
  using namespace std::string_view_literals;
  for (const auto& [text, message] :
       std::initializer_list<std::pair<std::string_view, std::string>>{
           {"FIRST=t0ken\r\n\r\nFIRST=t0ken2", "secrets.env:3: FIRST has a second value"},
           {"FIRST=\"t0ken", "secrets.env:1: the quote is not closed"},
           {"\xFF\xFE"
            "F\0I\0"sv,
            "UTF-16"}}) {
    EXPECT_THAT(token_in_text(text), testing::HasSubstr(message));
    EXPECT_THAT(token_in_text(text), testing::Not(testing::HasSubstr("t0ken")));
  }
}

#include "config/secrets_file.hpp"
#include "support/testing.hpp"

namespace hubward::config {
namespace {

std::string token_in_text(std::string_view text) {
  const std::vector<std::string> keys = {"FIRST", "SECOND"};
  const auto found = find_secret(text, keys, "secrets.env");
  if (!found) return found.error().text();
  const std::optional<NamedSecret>& secret = *found;
  return secret ? secret->value.reveal() : "none";
}

}  // namespace

TEST(SecretsFile, ReadsLinesAsPeopleTypeThem) {
  for (const std::string_view text :
       {"FIRST=t0ken", "\uFEFFFIRST=t0ken\r\n", "A=b\rFIRST=t0ken\r", "\n\n  first = t0ken  \n",
        "export FIRST='t0ken'", "export\tFIRST=\"t0ken\" # mine", "FIRST=t0ken # it's mine",
        "#FIRST=old\nFIRST=t0ken", "SECOND=other\nFIRST=t0ken", "FIRST=\nSECOND=t0ken",
        "FIRST=t0ken\nFIRST=\"t0ken\"", "OTHER=\"open\nFIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "t0ken") << text;
  }
  for (const std::string_view text : {"", "t0ken", "FIRST", "FIRST_OLD=t0ken", "MY_FIRST=t0ken"}) {
    EXPECT_EQ(token_in_text(text), "none") << text;
  }
}

TEST(SecretsFile, NamesWhatIsAmbiguousWithoutQuotingIt) {
  using namespace std::string_view_literals;
  for (const auto& [text, message] :
       std::initializer_list<std::pair<std::string_view, std::string>>{
           {"FIRST=t0ken\r\n\r\nFIRST=t0ken2", "secrets.env:3: FIRST has a second value"},
           {"FIRST=\"t0ken", "secrets.env:1: the quote is not closed"},
           {"\xFF\xFE"
            "F\0I\0"sv,
            "UTF-16"}}) {
    EXPECT_THAT(token_in_text(text), testing::HasSubstr(message));
    EXPECT_THAT(token_in_text(text), testing::Not(testing::HasSubstr("t0ken")));
  }
}

TEST(ForGh, KnowsWhichHostsShareAVariable) {
  const auto strays = [](std::string_view home, const std::string& other) {
    return !stray_host(ok(github::Host::parse(home)), std::vector{other}).empty();
  };
  EXPECT_FALSE(strays("github.com", "other.test"));
  EXPECT_TRUE(strays("github.com", "github.localhost"));
  EXPECT_TRUE(strays("github.com", "tenant.ghe.com"));
  EXPECT_TRUE(strays("tenant.ghe.com", "github.com"));
  EXPECT_TRUE(strays("server.test", "other.test"));
  EXPECT_FALSE(strays("server.test", "github.com"));
  EXPECT_EQ(gh_variable_for(ok(github::Host::parse("github.com"))), "GH_TOKEN");
}

TEST(Keyring, TakesTheFirstVariableAsAFileWouldGiveIt) {
  const auto credential_in = [](const Environment& environment) {
    const config::Settings settings;
    const config::Folders folders;
    const github::Host host = ok(github::Host::parse("example.test"));
    const auto http = github::curl_http({});
    Redactor redactor;
    Keyring keyring({{settings, folders, environment}, host, *http, redactor});
    return keyring.get(Access::read, Deadline(Duration(0)));
  };
  const Environment three(
      {"GH_TOKEN=third", "GITHUB_TOKEN=\xEF\xBB\xBFsecond\r\n", "GITHUB_PERSONAL_ACCESS_TOKEN="});
  EXPECT_EQ(ok(credential_in(three)).token.reveal(), "second");
  EXPECT_FALSE(credential_in(Environment({"GITHUB_TOKEN=a\r\nX-Other: b"})));
}

}  // namespace hubward::config
