#include "base/redactor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "support/testing.hpp"

#include <rapidcheck/gtest.h>

namespace hubward {
namespace {

std::string key_line(std::string_view edge) {
  return "-----" + std::string(edge) + " RSA PRIVATE" + " KEY-----";
}

std::string private_key(const std::string& line_end) {
  const std::string row(64, 'Q');
  return key_line("BEGIN") + line_end + row + line_end + row + line_end + "Zm9v" + line_end +
         key_line("END");
}

}  // namespace

TEST(Redactor, ReplacesWellKnownTokens) {
  for (const char* prefix : {"ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_11AAAAAAA0_"}) {
    EXPECT_EQ(Redactor().redacted("a " + made_up_token(prefix) + "."),
              "a [REDACTED GitHub token].");
  }
  EXPECT_EQ(Redactor().redacted(made_up_token("ghs_12_eyJ.x-") + ".y-z b"),
            "[REDACTED GitHub token] b");
  EXPECT_EQ(Redactor().redacted(std::string("id=AKIA") + "ABCDEFGH12345678"),
            "id=[REDACTED AWS access key]");
  EXPECT_EQ(Redactor().redacted("%3A" + made_up_token()), "%3A[REDACTED GitHub token]");
}

TEST(Redactor, LeavesOrdinaryCodeAlone) {
  for (const std::string& text :
       std::vector<std::string>{"typedef highp_dmat4x4_with_a_rather_long_and_winding_name m;",
                                "ghs_this_is_only_a_long_snake_case_identifier", "npm_config_cache",
                                "tokens start with ghp_", "ASIA_PACIFIC_REGION_IDENTIFIER",
                                "ASIAPacificRegionIdentifier", "ASIAPACIFICREGIONIDENTIFIERS",
                                "if (line == \"" + key_line("BEGIN") + "\") {"}) {
    EXPECT_EQ(Redactor().redacted(text), text);
  }
}

TEST(Redactor, KeepsTheLinesOfAPrivateKey) {
  EXPECT_EQ(Redactor().redacted("a\n" + private_key("\r\n") + "\nb"),
            "a\n[REDACTED private key]\n\n\n\n\nb");
  EXPECT_EQ(Redactor().redacted('"' + private_key("\\n") + '"'), "\"[REDACTED private key]\"");
}

TEST(Redactor, ReplacesAKeyThatLacksItsEnd) {
  EXPECT_THAT(Redactor().redacted(private_key("\n").substr(0, 100)), Not(HasSubstr("QQQQQQQQ")));
}

TEST(Redactor, KeepsItsFirstCredentialsAndThoseStillInUse) {
  Redactor redactor({Secret("from-the-start")});
  for (int hour = 0; hour < 100; ++hour) {
    redactor.add(Secret(fmt::format("hourly-{:03}", hour)));
    redactor.add(Secret("used-all-along"));
  }
  for (const std::string_view known :
       {"from-the-start", "used-all-along", "hourly-099", "hourly-090"}) {
    EXPECT_TRUE(redactor.contains_own_credential(known)) << known;
  }
  EXPECT_FALSE(redactor.contains_own_credential("hourly-000"));
}

TEST(Redactor, IgnoresAPlaceholderCredential) {
  EXPECT_EQ(Redactor({Secret("x")}).redacted("a box"), "a box");
}

RC_GTEST_PROP(Redactor, HidesOurCredentialInEveryEncoding,
              (const std::string& before, const std::string& after)) {
  const std::string token = "0123abcd/4567+efgh";
  const Redactor redactor({Secret(token)});
  const std::string text = before + token + after;
  for (const std::string& encoded : {text, base64(text), percent_encoded(text)}) {
    RC_ASSERT(redactor.contains_own_credential(encoded));
    const std::string redacted = redactor.redacted(encoded);
    RC_ASSERT(!redactor.contains_own_credential(redacted));
    RC_ASSERT(std::ranges::count(redacted, '\n') == std::ranges::count(encoded, '\n'));
  }
}

}  // namespace hubward
