#include "codesearch/index/index.hpp"

#include <fstream>
#include <map>

#include <fmt/format.h>

#include "support/indexed_tree.hpp"

namespace hubward::index {
namespace {

namespace fs = std::filesystem;

class Indexed : public testing::Test {
 protected:
  Indexed() {
    for (int number = 0; number < 300; ++number) {
      tree_.write(fmt::format("{}.txt", number), fmt::format("word{}x\n", number * number));
    }
    tree_.commit();
  }

  /// The files that hold `pattern`, for which the index has to leave no others.
  std::vector<std::string> files_with(const std::string& pattern) {
    const search::Results hits = ok(tree_.find({.pattern = pattern, .limit = 100}));
    std::vector<std::string> files;
    for (const auto& [path, number] : places_of(hits)) files.push_back(path);
    EXPECT_FALSE(hits.is_count_exact) << "it scanned";
    EXPECT_EQ(hits.matching_files, files.size());
    return files;
  }

  IndexedTree tree_;
};

void overwrite(const Path& file, std::size_t offset, std::string_view bytes) {
  std::fstream(file).seekp(static_cast<std::streamoff>(offset)) << bytes;
}

std::map<std::string, std::function<void(const Path&)>> kinds_of_damage() {
  return {
      {"emptied", [](const Path& file) { fs::resize_file(file, 0); }},
      {"cut short", [](const Path& file) { fs::resize_file(file, fs::file_size(file) / 2); }},
      {"grown", [](const Path& file) { fs::resize_file(file, fs::file_size(file) + 9); }},
      {"zeroed", [](const Path& file) { overwrite(file, 9000, std::string(4000, '\0')); }},
      {"of a later version", [](const Path& file) { overwrite(file, 8, "\x02"); }},
      {"another program's", [](const Path& file) { ok(replace_file(file, "csearch index 1\n")); }},
      {"removed", [](const Path& file) { fs::remove_all(file.parent_path()); }},
      {"a folder",
       [](const Path& file) {
         fs::remove(file);
         fs::create_directories(file / "inner");
       }},
  };
}

}  // namespace

TEST_F(Indexed, AnUpdateReadsJustTheChangedFiles) {
  const Path first = tree_.segments().at(0);
  tree_.write("7.txt", "changed\n");
  fs::rename(tree_.root() / "8.txt", tree_.root() / "moved.txt");
  fs::remove(tree_.root() / "9.txt");
  tree_.commit();

  EXPECT_THAT(files_with("changed"), ElementsAre("7.txt"));
  EXPECT_THAT(files_with("word(49|64|81)x"), ElementsAre("moved.txt"));
  ASSERT_THAT(tree_.segments(), testing::SizeIs(2));
  for (const Path& path : tree_.segments()) {
    EXPECT_EQ(MappedSegment::open(path)->blobs.size(), path == first ? 300 : 1);
  }
}

TEST_F(Indexed, AFileWithAllTheTrigramsOfAWordIsNotReadForIt) {
  const std::string filler(5000, '.');
  tree_.write("pieces.c", "copy_page(); my_prefix; end_process();" + filler);
  tree_.write("whole.c", "copy_process();" + filler);
  tree_.commit();
  EXPECT_THAT(files_with("(?i)COPY_process\\("), ElementsAre("whole.c"));
}

TEST_F(Indexed, AWordIsFoundWhereOneReadEndsAndTheNextBegins) {
  const std::string word = "Straddling";
  for (std::size_t before = 0; before <= word.size(); ++before) {
    tree_.write(fmt::format("long{}", before), std::string(64_KiB - before, '.') + word);
  }
  tree_.commit();
  EXPECT_THAT(files_with(word), testing::SizeIs(word.size() + 1));
}

TEST_F(Indexed, AnotherProcessFindsTheWorkDone) {
  const std::vector<Path> before = tree_.segments();
  tree_.reopen();
  EXPECT_THAT(files_with("word49x"), ElementsAre("7.txt"));
  EXPECT_EQ(tree_.segments(), before);
}

TEST_F(Indexed, ManyUpdatesLeaveFewSegments) {
  for (int number = 0; number < 40; ++number) {
    tree_.write(fmt::format("new{}", number), fmt::format("<{}>", number));
    tree_.commit();
  }
  EXPECT_LE(tree_.segments().size(), 18);
  EXPECT_THAT(files_with("<3>|<39>"), ElementsAre("new3", "new39"));
}

TEST_F(Indexed, AFileThatIsNotItsBlobGetsNoTrigrams) {
  tree_.write("7.txt", "in the middle of an update\n");
  ok(remove_tree(tree_.index_folder()));
  tree_.reopen();
  tree_.write("7.txt", "word49x\n");
  EXPECT_THAT(files_with("word49x"), ElementsAre("7.txt"));
}

TEST_F(Indexed, DamageIsNoticedWhileTheIndexIsInUse) {
  for (const auto& [kind, damage] : kinds_of_damage()) {
    SCOPED_TRACE(kind);
    tree_.reopen();
    // A write within the same tick of the clock would not show.
    fs::last_write_time(tree_.segments().at(0), fs::file_time_type());
    tree_.reopen();
    damage(tree_.segments().at(0));
    EXPECT_EQ(places_of(ok(tree_.find({.pattern = "word49x", .limit = 5}))),
              (Places{{"7.txt", 1}}));
    tree_.await_index();
    EXPECT_THAT(files_with("word49x"), ElementsAre("7.txt"));
  }
}

TEST_F(Indexed, DamageIsNoticedAtTheStart) {
  for (const auto& [kind, damage] : kinds_of_damage()) {
    SCOPED_TRACE(kind);
    const Path damaged = tree_.segments().at(0);
    damage(damaged);
    tree_.reopen();
    EXPECT_THAT(files_with("word49x"), ElementsAre("7.txt"));
    EXPECT_THAT(tree_.segments(), ElementsAre(Not(damaged)));
  }
}

}  // namespace hubward::index
