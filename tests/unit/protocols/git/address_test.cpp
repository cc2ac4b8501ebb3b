#include "protocols/git/address.hpp"

#include "support/reading.hpp"

namespace hubward::git {

TEST(Address, HasAHostWithoutUserOrPort) {
  EXPECT_EQ(host_of("GitHub.com"), "github.com");
  EXPECT_EQ(host_of("https://a:b@c@GHE.example.test.:8443/x@y"), "ghe.example.test");
  EXPECT_EQ(host_of("http://[::1]:80/x"), "[::1]");
  EXPECT_EQ(host_of("https://example.test#@github.com/"), "example.test");
  EXPECT_EQ(host_of(""), "");
}

TEST(Address, OnTheHostIsOwnerAndName) {
  for (const char* address :
       {"https://github.com/o/r", "https://u:p@www.GitHub.com.:443/o/r.git/",
        "git@github.com:o/r.git", "git@github.com:/o/r", "ssh://git@ssh.github.com:443/o/r",
        "git://github.com/o//r", "https://github.com/x/../o/%72", "https://github.com/o/r.wiki.git",
        "work:o/r", "git@github.com-work:o/r", "https::https://github.com/o/r",
        "https://github.com/o/r?x=/y", "https://github.com/o/r.git/info/refs#",
        "https://github.com/o/r/pull/1"}) {
    EXPECT_EQ(repository_at(address, "github.com"), "o/r") << address;
  }
}

TEST(Address, ElsewhereNeverReadsAsOnTheHost) {
  for (const auto& [address, expected] : std::vector<std::pair<std::string, std::string>>{
           {"https://example.test/a/b/c.git", "example.test/a/b/c"},
           {"git@example.test:r", "example.test/-/r"},
           {"https://github.com/o", "github.com/-/o"},
           {"https://work/o/r", "work/o/r"},
           {"work:srv/git/r", "work/srv/git/r"},
           {"git@[::1]:o/r", "[::1]/o/r"},
           {"https://github.com@example.test/o/r", "example.test/o/r"},
           {"https://github.com.example.test/o/r", "github.com.example.test/o/r"},
           {"git@github.com-x.example.test:o/r", "github.com-x.example.test/o/r"}}) {
    EXPECT_EQ(repository_at(address, "github.com"), expected) << address;
  }
}

TEST(Address, OfALocalPathIsEmpty) {
  for (const char* address : {"", "o/r", "/srv/r.git", "./a:b", "file:///srv/r"}) {
    EXPECT_EQ(repository_at(address, "github.com"), "") << address;
  }
}

TEST(Address, ListsEachRemoteOnTheHostOnce) {
  const ReadingRoom room;
  room.sh(
      "git init -q . && git remote add a https://github.com/o/r && git remote add b "
      "git@github.com:O/R.git\n"
      "git remote add c https://example.test/o/x && git remote add d ../local\n"
      "git remote set-url --push d https://github.com/o/pushed");
  EXPECT_THAT(remotes_on("github.com", ok(find_git_folder(room.work))),
              testing::ElementsAre("o/r", "o/pushed"));
}

}  // namespace hubward::git
