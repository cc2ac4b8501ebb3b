#include "codesearch/search/search.hpp"

#include <set>

#include "codesearch/index/pattern.hpp"
#include "codesearch/search/glob.hpp"
#include "codesearch/search/inventor.hpp"
#include "support/indexed_tree.hpp"

namespace hubward::search {
namespace {

constexpr std::size_t all_matches = 100'000;

/// HUBWARD_ORACLE_ROUNDS asks for more trees.
unsigned tree_count() {
  const Environment environment = Environment::of_this_process();
  return static_cast<unsigned>(
      parse_integer(environment.first_of({"HUBWARD_ORACLE_ROUNDS"})).value_or(4));
}

/// Nothing if ripgrep refuses the query.
std::optional<Places> by_plain_ripgrep(const IndexedTree& tree, const Query& query) {
  std::vector<std::string> argv = {"rg",     "--hidden",      "--no-ignore",     "--crlf",
                                   "--null", "--line-number", "--max-columns=1", "--threads=1"};
  if (!query.glob.empty()) argv.push_back("--glob=" + query.glob);
  argv.insert(argv.end(), {"--glob=!.git", "--regexp", query.pattern, "./"});
  const ProcessResult finished = tree.run_here(argv);
  if (finished.exit_code > 1) return std::nullopt;

  Places places;
  for (std::string_view rest = finished.output; contains(rest, '\0');) {
    // A warning about the file before may come first.
    const std::string path = '\n' + std::string(take_until(rest, '\0'));
    const auto number = static_cast<std::size_t>(parse_integer(take_until(rest, ':')).value_or(0));
    places.emplace_back(path.substr(path.rfind("\n./") + 3), number);
    take_until(rest, '\n');
  }
  std::ranges::sort(places);
  return places;
}

/// ripgrep stops at a file's first NUL, while we show all the matches of a file that it has listed.
Places to_first_match_in(const std::set<std::string>& with_nul, Places places) {
  const auto is_later = [&](const auto& a, const auto& b) {
    return a.first == b.first && with_nul.contains(a.first);
  };
  places.erase(std::ranges::unique(places, is_later).begin(), places.end());
  return places;
}

}  // namespace

TEST(Search, GivesTheLinesOfPlainRipgrep) {
  constexpr std::size_t queries_per_tree = 500;
  std::size_t narrowed_with_matches = 0;
  std::size_t sifted_with_matches = 0;
  for (unsigned seed = 1; seed <= tree_count(); ++seed) {
    Inventor invent(seed);
    IndexedTree tree;
    std::set<std::string> with_nul;
    for (int count = 0; count < 60; ++count) {
      const std::string path = invent.path();
      const std::string content = invent.content();
      if (contains(content, '\0') && content[0] != '\xFF' && content[0] != '\xFE') {
        with_nul.insert(path);
      }
      tree.write(path, content);
      if (count == 40) tree.commit();
    }
    tree.commit();

    for (std::size_t count = 0; count < queries_per_tree; ++count) {
      Query query{.pattern = invent.pattern(), .limit = all_matches};
      if (count % 2 == 0) query.glob = invent.glob();
      if (count % 6 == 0) query.pattern = ".";
      // To ripgrep that is a comment; we take it for a name.
      if (query.glob.starts_with('#')) query.glob.insert(0, "\\");
      SCOPED_TRACE(fmt::format("seed {}, pattern {}, glob {}", seed, query.pattern, query.glob));

      const std::optional<Places> expected = by_plain_ripgrep(tree, query);
      const Result<Results> hits = tree.find(query);
      ASSERT_EQ(hits.has_value(), expected.has_value());
      if (!hits || !expected) continue;
      Places differences;
      std::ranges::set_symmetric_difference(to_first_match_in(with_nul, places_of(*hits)),
                                            to_first_match_in(with_nul, *expected),
                                            std::back_inserter(differences));
      ASSERT_EQ(differences, Places());
      if (expected->empty()) continue;
      narrowed_with_matches += index::plan_for_pattern(query.pattern).is_selective() ? 1U : 0U;
      sifted_with_matches += query.glob.empty() ? 0U : 1U;
    }
  }
  EXPECT_GT(narrowed_with_matches, tree_count() * queries_per_tree / 5);
  EXPECT_GT(sifted_with_matches, tree_count() * queries_per_tree / 10);
}

TEST(Search, PagesThroughManyCandidatesAsAScanDoes) {
  IndexedTree tree;
  for (int number = 0; number < 1200; ++number) {
    // All of them have the trigrams of "abcd", and a few have the word.
    tree.write(fmt::format("{}/{}.c", number % 7, number),
               fmt::format("abc bcd {}\n{}\n", number, number % 40 == 0 ? "abcd" : ""));
  }
  tree.write("filler", std::string(100'000, '='));
  tree.commit();
  for (const char* pattern : {"abcd", "abc", "bcd 11", "\\d{4}|=$"}) {
    for (const std::size_t skip : {0UL, 25UL, 250UL, 790UL, 1195UL}) {
      const Query query{.pattern = pattern, .skip = skip, .limit = 10};
      const Results indexed = ok(tree.find(query));
      const Results scanned = ok(tree.scan(query));
      EXPECT_EQ(places_of(indexed), places_of(scanned)) << pattern << " from " << skip;
      EXPECT_EQ(indexed.more, scanned.more);
      EXPECT_GE(indexed.matching_files, scanned.matching_files);
    }
  }
}

TEST(Search, ReportsALiteralWithTheSameLinesAndColumnsAsRipgrep) {
  constexpr auto pieces =
      std::to_array<std::string_view>({"foo", "bar", "foo_", "a.b", " ", " ", "(", "é", "\xFF",
                                       "\n", "\n", "\n\n\n\n", "\r\n", "\r"});
  Inventor invent(1);
  IndexedTree tree;
  for (int number = 0; number < 40; ++number) {
    std::string text = number == 38 ? "\xEF\xBB\xBF" : "";
    for (int count = 0; count < 60; ++count) {
      const std::string_view piece = pieces.at(invent.below(pieces.size()));
      // The earlier files have only ASCII, so that ripgrep is not asked about them.
      if (number >= 30 || static_cast<signed char>(piece.front()) > 0) text += piece;
    }
    tree.write(fmt::format("{:02}", number), number < 30 ? text + '.' : text);
  }
  tree.commit();
  const auto shown = [&](std::string pattern, std::size_t skip) {
    std::vector<std::string> lines;
    for (const Line& line :
         ok(tree.find({.pattern = std::move(pattern), .skip = skip, .limit = 40})).lines) {
      lines.push_back(fmt::format("{}:{}:{}:{}:{}:{}", line.path, line.number, line.matches,
                                  line.match_offset, line.shown, line.text));
    }
    return lines;
  };
  for (const char* pattern : {"foo", R"(\bfoo\b)", R"(bar\b|\(foo)", R"(a\.b )", "foofoo|bar",
                              "(foo|bar)(_|foo)", "o(o|x) |bar"}) {
    for (const std::size_t skip : {0UL, 7UL, 60UL, 110UL})
      EXPECT_EQ(shown(pattern, skip), shown(fmt::format("(?:{})", pattern), skip)) << pattern;
  }
}

TEST(Search, FindsTextInAFileWithTooManyTrigramsToIndex) {
  Inventor invent(1);
  std::string noise;
  while (noise.size() < 600'000) noise += static_cast<char>(' ' + invent.below(224));
  IndexedTree tree;
  tree.write("noise", noise + "\nthe needle\n");
  tree.commit();
  EXPECT_EQ(places_of(ok(tree.find({.pattern = "the needle", .limit = 5}))),
            (Places{{"noise", 2}}));
}

TEST(Glob, LeavesWhatIsRareOrFaultyToRipgrep) {
  for (const char* text : {"a\\b", "[!a]", "[a", "{a", "{a,{b,c}}", "{a,}", "a//b", "***", "a "}) {
    EXPECT_FALSE(Glob::parse(text)) << text;
  }
  for (const char* text : {"*.py", "!*.md", "src/**/*.{c,h}", "./src/*", "docs/", "[a-z]*.c"}) {
    EXPECT_TRUE(Glob::parse(text)) << text;
  }
}

}  // namespace hubward::search
