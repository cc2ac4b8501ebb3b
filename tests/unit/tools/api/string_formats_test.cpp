#include "tools/api/string_formats.hpp"

#include "support/reading.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::gate {

TEST(Forms, ARefIsWhatGitTakesForOne) {
  const ReadingRoom room;
  for (const std::string name :
       {"main", "a/b-c_d.e", "ü#%", "a@b",  "a..b",  "a/.b", "a.lock", "a.lock/b",
        "a.",   "/a",        "a/",  "a//b", "a b",   "a~",   "a^",     "a:b",
        "a?",   "a*",        "a[",  "a\\b", "a@{1}", "a\tb", "a\x7F"}) {
    EXPECT_EQ(in_form(name, Form::ref).has_value(),
              room.run({"git", "check-ref-format", "--allow-onelevel", name}).exit_code == 0)
        << name;
  }
  EXPECT_TRUE(in_form("main~2^", Form::revision));
  EXPECT_FALSE(in_form("main~/../x", Form::revision));
}

TEST(Forms, APathStaysInItsRepository) {
  for (const char* path : {"", "/a", "a/", "a//b", "../a", "a/./b", "a\\b", ".git/config",
                           "a/.GIT/x", ".g\u200Cit/x"}) {
    EXPECT_FALSE(in_form(path, Form::path)) << path;
  }
  EXPECT_EQ(in_form(".github/a b?#.yml", Form::path), ".github/a b?#.yml");
  EXPECT_EQ(in_form("/", Form::place), "");
  EXPECT_EQ(in_form("/src/", Form::place), "src");
  EXPECT_FALSE(in_form("/src/../..", Form::place));
}

TEST(Forms, ATimeIsMadeWhole) {
  EXPECT_EQ(in_form("2026-01-31", Form::time), "2026-01-31T00:00:00Z");
  EXPECT_EQ(in_form("2026-01-31T10:00:00.5+01:00", Form::time), "2026-01-31T10:00:00.5+01:00");
  EXPECT_FALSE(in_form("yesterday", Form::time));
}

TEST(Forms, ProseLosesOurMarkers) {
  EXPECT_EQ(in_form("Quote: " + marked("a\nb", "someone") + '.', Form::prose), "Quote: a\nb.");
  EXPECT_EQ(in_form(marked("A title", "someone"), Form::phrase), "A title");
  EXPECT_EQ(in_form(marked("a", "someone"), Form::text), marked("a", "someone"));
}

}  // namespace hubward::gate
