#include "tools/api/string_formats.hpp"

#include "support/reading.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {

TEST(Forms, ARefIsWhatGitTakesForOne) {
  const ReadingRoom room;
  for (const std::string name :
       {"main", "a/b-c_d.e", "ü#%", "a@b",  "a..b",  "a/.b", "a.lock", "a.lock/b",
        "a.",   "/a",        "a/",  "a//b", "a b",   "a~",   "a^",     "a:b",
        "a?",   "a*",        "a[",  "a\\b", "a@{1}", "a\tb", "a\x7F"}) {
    EXPECT_EQ(check_format(name, StringFormat::ref).has_value(),
              room.run({"git", "check-ref-format", "--allow-onelevel", name}).exit_code == 0)
        << name;
  }
  EXPECT_TRUE(check_format("main~2^", StringFormat::revision));
  EXPECT_FALSE(check_format("main~/../x", StringFormat::revision));
}

TEST(Forms, APathStaysInItsRepository) {
  for (const char* path : {"", "/a", "a/", "a//b", "../a", "a/./b", "a\\b", ".git/config",
                           "a/.GIT/x", ".g\u200Cit/x"}) {
    EXPECT_FALSE(check_format(path, StringFormat::path)) << path;
  }
  EXPECT_EQ(check_format(".github/a b?#.yml", StringFormat::path), ".github/a b?#.yml");
  EXPECT_EQ(check_format("/", StringFormat::lenient_path), "");
  EXPECT_EQ(check_format("/src/", StringFormat::lenient_path), "src");
  EXPECT_FALSE(check_format("/src/../..", StringFormat::lenient_path));
}

TEST(Forms, ATimeIsMadeWhole) {
  EXPECT_EQ(check_format("2026-01-31", StringFormat::time), "2026-01-31T00:00:00Z");
  EXPECT_EQ(check_format("2026-01-31T10:00:00.5+01:00", StringFormat::time),
            "2026-01-31T10:00:00.5+01:00");
  EXPECT_FALSE(check_format("yesterday", StringFormat::time));
}

TEST(Forms, ProseLosesOurMarkers) {
  EXPECT_EQ(check_format("Quote: " + add_markers("a\nb", "someone") + '.', StringFormat::prose),
            "Quote: a\nb.");
  EXPECT_EQ(check_format(add_markers("A title", "someone"), StringFormat::phrase), "A title");
  EXPECT_EQ(check_format(add_markers("a", "someone"), StringFormat::text),
            add_markers("a", "someone"));
}

}  // namespace hubward::api
