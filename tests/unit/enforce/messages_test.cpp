#include "enforce/redact_command.hpp"
#include "support/guarded.hpp"

namespace hubward::enforce {

struct Messages : testing::Test, GuardedHome {};

TEST_F(Messages, FillInEachPlaceholderOnce) {
  add_rule("mine",
           "action: deny, match: {shell_segments: [{program: tool, subcommand: a b}]}, "
           "user_message: 'For you', "
           "agent_message: '{program}|{subcommand}|{pack}|{rule}|{command}|{other}|{{rule}}'");
  const policy::Verdict verdict = judge("ls; tool a b '{rule}'");
  EXPECT_THAT(verdict.agent_message,
              testing::EndsWith(" tool|a b|mine|mine|ls; tool a b '{rule}'|{other}|{rule}"));
  EXPECT_EQ(verdict.user_message, "hubward's rule mine denies `tool a b '{rule}'`. For you");
}

TEST_F(Messages, OfferOnlyWhatTheRulesInForceAllow) {
  EXPECT_THAT(judge("git push -f").agent_message, HasSubstr("`git push --force-with-lease`"));
  write_settings("tier = 'strict'");
  EXPECT_THAT(judge("git push -f").agent_message, HasSubstr("`git push origin HEAD:"));
  add_rule("mine", "action: ask, match: {effects: [push]}");
  EXPECT_THAT(judge("git push -f").agent_message, Not(HasSubstr("instead")));
}

TEST_F(Messages, HoldNoSecretAndNoEscape) {
  environment.set("GH_TOKEN", "a-token-of-no-known-shape");
  const std::string message =
      judge("git push https://me:hunter2@host/r -o a-token-of-no-known-shape +\x1b" +
            made_up_token())
          .agent_message;
  EXPECT_THAT(message, HasSubstr("deny-git-push-force"));
  for (const char* secret : {"hunter2", "no-known-shape", "ghp_", "\x1b"}) {
    EXPECT_THAT(message, Not(HasSubstr(secret)));
  }
}

TEST(Passwords, AreFoundByTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"git push https://me:p@ss@host/r", "git push https://me:*@host/r"},
      {"https://0123456789abcdef0123456789@host", "https://*@host"},
      {"-H 'Authorization: Bearer abc' x", "-H 'Authorization: Bearer *' x"},
      {"API_TOKEN='a b' DB_PASSWORD=c; x --password d",
       "API_TOKEN='*' DB_PASSWORD=*; x --password *"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(replace_all(redacted_command(text, {}), "[REDACTED password]", "*"), expected);
  }
  for (const char* text : {"ssh://git@host:22/r", "http://host:80/a@b", "TOKEN=$X",
                           "token=", "://@", "authorization:", "token='"}) {
    EXPECT_EQ(redacted_command(text, {}), text);
  }
  EXPECT_EQ(redacted_command("GH_TOKEN=" + made_up_token(), {}),
            "GH_TOKEN=[REDACTED GitHub token]");
}

}  // namespace hubward::enforce
