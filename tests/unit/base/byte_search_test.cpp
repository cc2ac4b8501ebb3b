#include "base/byte_search.hpp"

#include <random>

#include <gtest/gtest.h>

namespace hubward {
namespace {

TEST(PrefixList, FindsWhatAPlainSearchFinds) {
  static constexpr auto entries =
      std::to_array<std::string_view>({"c", "abab", "bbba", "aaaaab", "baabaabb", "bbaabbaaab"});
  static constexpr PrefixList list(entries);
  std::mt19937 random(1);  // NOLINT(cert-*): the cases have to be the same in each run.
  for (int round = 0; round < 2000; ++round) {
    std::string text(random() % 60, ' ');
    for (char& c : text)
      c = random() % 40 == 0 ? 'c' : std::string_view("aaabbb\xFF")[random() % 7];
    for (std::size_t from = 0; from <= text.size(); ++from) {
      std::size_t expected = std::string::npos;
      for (const std::string_view entry : entries)
        expected = std::min(expected, text.find(entry, from));
      const auto found = list.find(text, from);
      ASSERT_EQ(found ? found->at : std::string::npos, expected) << text << " from " << from;
    }
  }
}

}  // namespace
}  // namespace hubward
