#include "enforce/flow/leak_matcher.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/testing.hpp"

#include <rapidcheck/gtest.h>

namespace hubward::enforce {
namespace {

std::vector<std::string> quotes_of(std::string_view written, std::string_view read) {
  LeakMatcher overlap(written);
  overlap.compare(fingerprints_of(read));
  return overlap.take_quotes();
}

rc::Gen<char> one_of(const std::string& characters) { return rc::gen::elementOf(characters); }

}  // namespace

RC_GTEST_PROP(LeakMatcher, AnySharedRunOf23IsQuoted, ()) {
  const auto filler = [](const std::string& of) {
    return *rc::gen::container<std::string>(one_of(of));
  };
  const auto run = *rc::gen::container<std::string>(23, one_of("abcdefghijklm0123456789"));
  std::string disguised;
  for (const char c : run) {
    if (!disguised.empty()) disguised += *rc::gen::element<std::string>("", "", " ", "_", "*.");
    disguised += is_lower(c) && *rc::gen::arbitrary<bool>() ? static_cast<char>(c - 'a' + 'A') : c;
  }
  const std::string read = filler("nopqr \n") + run + filler("nopqr \n");
  const std::string before = filler("stuvw \n");
  const std::string after = filler("stuvw \n");
  const std::vector<std::string> quotes = quotes_of(before + disguised + after, read);
  RC_ASSERT(quotes.size() == 1U);
  RC_ASSERT(contains(quotes.front(), disguised));
  RC_ASSERT(quotes_of(before + after, read).empty());
}

TEST(LeakMatcher, JoinsNeighbouringLinesAndKeepsOthersApart) {
  const std::string one = "The first line of what is private";
  const std::string two = "and the second one, which follows it";
  EXPECT_THAT(quotes_of(fmt::format("Hi\n{0}\n{1}\nUnrelated\n{0}!\n", one, two), one + two),
              ElementsAre(one + '\n' + two));
  EXPECT_THAT(quotes_of(fmt::format("{}\n-\n-\n{}", two, one), one + two), ElementsAre(two, one));
}

TEST(LeakMatcher, SplitsNoCharacter) {
  std::string padding;
  for (int count = 0; count < 50; ++count) padding += "界";
  const std::string secret = "секретный план на весну";
  const auto quotes = quotes_of(padding + '.' + secret + '.' + padding, secret);
  ASSERT_THAT(quotes, ElementsAre(HasSubstr(secret)));
  EXPECT_TRUE(is_utf8(quotes.front()));
}

TEST(LeakMatcher, SaysWhetherThereWasAnythingToCompare) {
  const std::string prints = fingerprints_of("Something that is long enough to count");
  LeakMatcher nothing_written("\n");
  nothing_written.compare(prints);
  EXPECT_FALSE(nothing_written.has_compared());
  LeakMatcher overlap("Thanks");
  EXPECT_FALSE(overlap.has_compared());
  overlap.compare(prints);
  EXPECT_TRUE(overlap.has_compared());
}

}  // namespace hubward::enforce
