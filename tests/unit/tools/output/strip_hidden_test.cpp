#include "tools/output/strip_hidden.hpp"

#include "support/testing.hpp"

namespace hubward::api {
namespace {

std::string cleaned(std::string text) {
  Stripped removed;
  const std::string before = text;
  strip_hidden(text, removed);
  EXPECT_EQ(removed.html_comments || removed.invisible_characters, text != before) << before;
  return text;
}

}  // namespace

TEST(Cleaning, LeavesWhatPeopleSee) {
  for (const std::string text :
       {"vector<int> & \"a\" 'b' &amp; <details>\r\n\t", "`<!-- a -->` ``x ` <!-- b -->``",
        "```html\n<!-- a\n-->\n```", "> ~~~\n> <!-- a -->\n> ~~~", "text\n\n    <!-- a -->",
        "a <!-- is never closed", "👨\u200D👩\u200D👧 ❤\uFE0F\u200D🔥 1\uFE0F\u20E3",
        "می\u200Cخواهم"}) {
    EXPECT_EQ(cleaned(text), text);
  }
}

TEST(Cleaning, RemovesWhatOnlyAModelWouldSee) {
  EXPECT_EQ(cleaned("a<!-- x -->b<!-->c\n<!--\n\n```\nx\n```\n-->d"), "abc\nd");
  EXPECT_EQ(cleaned("`a\n\n<!-- x -->\n\nb`"), "`a\n\n\n\nb`");
  EXPECT_EQ(cleaned("a\n<!-- hides\n\nthe rest"), "a\n");
  EXPECT_EQ(cleaned("a\u200Bb\u202Ec\u202C\u00ADd\uFEFFe\u200Df\x1B\u3164\U000E0041"), "abcdef");
  EXPECT_EQ(cleaned("❤\uFE0F\uFE0F\U000E0101é\u200D\u200C"), "❤\uFE0Fé\u200D");
}

}  // namespace hubward::api
