#include "tools/api/line_window.hpp"

#include <random>

#include "base/redactor.hpp"
#include "support/testing.hpp"

namespace hubward::tools {
namespace {

Result<Excerpt> read_range(std::string_view text, LineRange range, std::size_t room) {
  constexpr std::size_t piece = 7001;
  LineWindow window(range, room);
  while (!text.empty() && window.feed(text.substr(0, piece))) {
    text.remove_prefix(std::min(piece, text.size()));
  }
  return window.cut(Redactor().redacted(window.release()), room);
}

}  // namespace

TEST(LineWindow, GoingOnGivesTheWholeTextAndNoSecret) {
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same text every time.
  std::string text;
  for (int line = 0; line < 60; ++line) {
    for (std::size_t words = random() % 20 == 0 ? 3000 : random() % 40; words > 0; --words) {
      text += random() % 4 == 0 ? made_up_token() + ' ' : "wörd ";
    }
    text += '\n';
  }
  text += "no line break";
  std::string read;
  for (std::optional<LineRange> range = LineRange(); range;) {
    const Excerpt excerpt = ok(read_range(text, *range, 4000));
    ASSERT_FALSE(excerpt.text.empty());
    read += excerpt.text;
    range = excerpt.next;
  }
  EXPECT_EQ(read, Redactor().redacted(text));
}

TEST(LineWindow, KeepsToARange) {
  const Excerpt excerpt = ok(read_range("a\nb\nc\nd", {2, 3}, 100));
  EXPECT_EQ(excerpt.text, "b\nc\n");
  EXPECT_EQ(excerpt.last, 3);
  EXPECT_FALSE(excerpt.next);
  EXPECT_EQ(ok(read_range("", {}, 100)).text, "");
  EXPECT_THAT(error_of(read_range("a\nb\n", {3}, 100)).cause, HasSubstr("only 2 lines"));
}

TEST(LineWindow, HidesTheMiddleOfAKey) {
  const std::string key = std::string("-----BEGIN ") + "PRIVATE KEY-----\n" + std::string(64, 'A') +
                          '\n' + std::string(64, 'B') + "\n-----END PRIVATE KEY-----\n";
  EXPECT_EQ(ok(read_range(std::string(100'000, '\n') + key, {100'003, 100'003}, 100)).text, "\n");
}

}  // namespace hubward::tools
