#include "snapshot/manifest.hpp"

#include "base/text.hpp"
#include "support/testing.hpp"

namespace hubward::snapshot {
namespace {

/// As version 1 wrote it, with a bar for each NUL.
std::string first_format() {
  return replace_all(
      "hubward snapshot 1\n1|/w|/w/.git|/w/.git|0|"
      "1|caf\xE9|2|420|abc|7|5|1|"
      "1|MERGE_HEAD|0|0||0|0|0|"
      "1|a|1|100644 def 0|0|1|0|"
      "1|refs/heads/b|123|1|branch.b.remote|.|0|"
      "1|456|9 +0000|On main: x|1|456|12|34|"
      "1|node_modules|it is large|0|",
      "|", std::string(1, '\0'));
}

TEST(Manifest, ReadsAndWritesTheFirstFormat) {
  const Snapshot snapshot = ok(read_manifest(first_format()));
  ASSERT_EQ(snapshot.size(), 1U);
  const Part& part = snapshot.front();
  const Entry& file = part.files.at("caf\xE9");
  EXPECT_EQ(part.checkout.top, "/w");
  EXPECT_EQ(file.kind, Entry::Kind::file);
  EXPECT_EQ(std::tuple(file.mode, file.content.offset, file.content.size), std::tuple(0644U, 7, 5));
  EXPECT_TRUE(file.is_bystander);
  EXPECT_EQ(part.index.at("a"),
            (Staging{.stages = {"100644 def 0"}, .is_assumed_unchanged = true}));
  EXPECT_EQ(part.refs.at("refs/heads/b").settings.at(0).key, "branch.b.remote");
  EXPECT_EQ(part.stashes.at(0), (Stash{"456", "9 +0000", "On main: x"}));
  EXPECT_EQ(part.pack.size, 34);
  EXPECT_EQ(manifest_of(snapshot), first_format());
}

TEST(Manifest, IsRefusedIfItIsCutAnywhere) {
  const std::string whole = first_format();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(read_manifest(whole.substr(0, size))) << size;
  }
}

TEST(Manifest, TakesNoTimeOverALengthThatIsNotThere) {
  EXPECT_FALSE(read_manifest(std::string("hubward snapshot 1\n9000000000000000000") + '\0'));
}

}  // namespace
}  // namespace hubward::snapshot
