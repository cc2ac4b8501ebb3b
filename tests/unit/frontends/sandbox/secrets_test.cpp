#include "frontends/sandbox/secrets.hpp"

#include "base/text.hpp"
#include "support/testing.hpp"

namespace hubward::sandbox {
namespace {

class SandboxSecrets : public testing::Test {
 protected:
  Redactor redactor;
  SecretFilter filter{redactor, {"NAMED_TOKEN"}};
};

TEST_F(SandboxSecrets, WithholdsVariablesByNameOrValue) {
  for (const char* name : {"NPM_TOKEN", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD",
                           "npm_config__authToken", "SENTRY_DSN", "SSH_AUTH_SOCK"})
    EXPECT_TRUE(filter.withholds(name, "plain-words")) << name;
  for (const std::string& value :
       std::vector<std::string>{made_up_token(), "postgres://me:word@db/x",
                                "https://word@host.test", "0f3c9a7be21d4c58a6b90e77d1c2f435"})
    EXPECT_TRUE(filter.withholds("ANY", value)) << value;
}

TEST_F(SandboxSecrets, PassesOrdinaryVariablesAndModelsKeys) {
  for (const auto& [name, value] : std::map<std::string, std::string>{
           {"PATH", "/nix/store/0f3c9a7be21d4c58a6b90e77d1c2f435-git/bin"},
           {"PWD", "/home/me"},
           {"CFLAGS", "-O2 -g"},
           {"MAX_THINKING_TOKENS", "32000"},
           {"TOKENIZERS_PARALLELISM", "false"},
           {"REMOTE", "ssh://git@host.test/x"},
           {"OPENAI_API_KEY", "0f3c9a7be21d4c58a6b90e77d1c2f435"},
           {"NAMED_TOKEN", "plain-words"}})
    EXPECT_FALSE(filter.withholds(name, value)) << name;
}

TEST_F(SandboxSecrets, MasksSettingsHoweverTheyAreSaved) {
  for (const std::string text :
       {R"({"apiToken": "SECRET"})", "{\r\n\"Authorization\" :\t\"Bearer SECRET\"}",
        "\xef\xbb\xbfpassword = 'SECRET'\r\n", "export DB_PASS=SECRET",
        "//host.test/:_authToken=SECRET\n", "url = \"https://me:SECRET@host.test\""}) {
    const std::string masked = filter.mask_secrets(replace_all(text, "SECRET", "some-words"));
    EXPECT_THAT(masked, testing::Not(testing::HasSubstr("some-words")));
    EXPECT_EQ(filter.unmask(masked), replace_all(text, "SECRET", "some-words"));
  }
}

TEST_F(SandboxSecrets, LeavesWhatOnlyNamesASecret) {
  for (const char* text :
       {"env_key = \"SOME_API_KEY\"", R"({"GITHUB_TOKEN": "${GITHUB_TOKEN}"})",
        R"({"key": "ctrl+shift+x"})", R"({"primaryApiKey": "some-words"})", "a=", R"("a":"\)"})
    EXPECT_EQ(filter.mask_secrets(text), text);
}

TEST_F(SandboxSecrets, MasksATokenEvenUnderAModelsName) {
  EXPECT_EQ(filter.mask_secrets("OPENAI_API_KEY=" + made_up_token()),
            "OPENAI_API_KEY=hubward-hidden-0000");
}

}  // namespace
}  // namespace hubward::sandbox
