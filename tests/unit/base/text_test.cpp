#include "base/text.hpp"

#include <array>

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "support/testing.hpp"

#include <rapidcheck/gtest.h>

namespace hubward {

TEST(Text, SuggestsOnlyANearName) {
  constexpr auto names = std::to_array<std::string_view>({"max_results", "glob", "query"});
  EXPECT_EQ(suggest("maxResults", names, "none"), "Did you mean max_results?");
  EXPECT_EQ(suggest("GLOB", names, "none"), "Did you mean glob?");
  EXPECT_EQ(suggest("repository", names, "none"), "none");
}

TEST(Text, ParsesWholeIntegersOnly) {
  EXPECT_EQ(parse_integer("-12"), -12);
  for (const char* text : {"", "1x", "1.0", " 1", "99999999999999999999"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
}

TEST(Text, TakesLinesWithEitherEnding) {
  std::string_view text = "a\r\n\nb";
  EXPECT_EQ(take_line(text), "a");
  EXPECT_EQ(take_line(text), "");
  EXPECT_EQ(take_line(text), "b");
  EXPECT_EQ(text, "");
}

TEST(Unicode, CutsBetweenCharacters) {
  EXPECT_EQ(first_bytes("a€b", 3), "a");
  EXPECT_EQ(first_bytes("a€b", 4), "a€");
  EXPECT_EQ(first_characters("€€€", 2), "€€");
  EXPECT_EQ(count_characters("€\xFF€"), 3U);
}

TEST(Unicode, TellsAStrayByteFromTheReplacementCharacter) {
  EXPECT_TRUE(is_utf8("\uFFFD"));
  EXPECT_FALSE(is_utf8("\xC3("));
}

TEST(Unicode, AbridgingKeepsNoPartOfAWord) {
  EXPECT_EQ(abridged("see " + made_up_token(), 20), "see …");
  EXPECT_EQ(abridged("short", 20), "short");
}

TEST(Unicode, SpellsOutWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\u009b\tb\n"), "a\\u001b[2J\\u000d\\u009b\tb\n");
}

RC_GTEST_PROP(Unicode, PrintableTextIsUtf8WithoutEscapes, (const std::string& bytes)) {
  const std::string text = printable(bytes);
  RC_ASSERT(is_utf8(text));
  RC_ASSERT(!contains(text, '\x1b'));
}

TEST(Encoding, MatchesKnownValues) {
  EXPECT_EQ(base64("hubward"), "aHVid2FyZA==");
  EXPECT_EQ(percent_encoded("a b/ü?~"), "a%20b%2F%C3%BC%3F~");
  EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Json, RefusesWhatIsPastItsLimits) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_TRUE(parse_json(nested(max_json_depth)));
  EXPECT_THAT(error_of(parse_json(nested(1'000'000))).cause, HasSubstr("nested"));

  std::string wide = "{";
  for (std::size_t key = 0; key < max_json_members; ++key) {
    wide += '"' + std::to_string(key) + "\":0,";
  }
  EXPECT_THAT(error_of(parse_json(wide + "\"last\":0}")).cause, HasSubstr("members"));
}

TEST(Json, NamesTheFaultWithoutQuotingTheInput) {
  EXPECT_EQ(error_of(parse_json("\"secret\xFF\"")).cause, "invalid UTF-8 at byte 8");
  EXPECT_EQ(error_of(parse_json(std::string("{}\0x", 4))).cause, "invalid JSON at byte 3");
}

TEST(Json, ReadsAnyShapeWithoutThrowing) {
  const Json value = json(R"({"user":null,"a":{"n":7,"big":18446744073709551615},"s":"x"})");
  EXPECT_EQ(string_at(value, "user/login"), "");
  EXPECT_EQ(string_at(value, "s/deeper"), "");
  EXPECT_EQ(integer_at(value, "a/n"), 7);
  EXPECT_EQ(integer_at(value, "a/big"), std::nullopt);
}

}  // namespace hubward
