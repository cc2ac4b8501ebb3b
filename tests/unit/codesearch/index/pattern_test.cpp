#include "codesearch/index/pattern.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "support/testing.hpp"

namespace hubward::index {
namespace {

bool lets_through(const Plan& plan, std::string_view line) {
  std::vector<bool> met;
  met.reserve(plan.texts.size() + plan.parts.size());
  for (const std::string& text : plan.texts) met.push_back(contains(lowered(line), text));
  for (const Plan& part : plan.parts) met.push_back(lets_through(part, line));
  return plan.join == Plan::Join::all ? std::ranges::count(met, false) == 0
                                      : std::ranges::count(met, true) > 0;
}

}  // namespace

TEST(Pattern, RulesOutTextThatCannotMatch) {
  struct Case {
    const char* pattern;
    const char* matching;
    const char* ruled_out;
  };
  for (const auto& [pattern, matching, ruled_out] : std::initializer_list<Case>{
           {"kmalloc", "a kmalloc(", "malloc"},
           {"foo|barbaz", "barbaz", "bar baz"},
           {"get_(user|group)s?", "get_group", "get_ group"},
           {"gr[ae]y", "grey", "groy"},
           {"ab+cd", "abbbcd", "acd bc"},
           {"x{3}y", "xxxy", "xxy"},
           {"colou?r", "color", "colo r"},
           {R"(\bstruct\s+\w+_ops\b)", "struct a_ops", "struct ops"},
           {"(?i)kelvin", "\u212AELVIN", "melvin"},
           {"(?i)привет", "ПРИВЕТ", "пока"},
           {R"(a\.b\x2Ec)", "a.b.c", "a-b-c"},
           {"^open.*close$", "open, close", "open"},
       }) {
    const Plan plan = plan_for_pattern(pattern);
    EXPECT_TRUE(lets_through(plan, matching)) << pattern;
    EXPECT_FALSE(lets_through(plan, ruled_out)) << pattern;
  }
}

TEST(Pattern, NarrowsNothingWhereItIsUnsure) {
  for (const std::string& pattern : std::initializer_list<std::string>{
           "ab", "long|a", "(?x)a b c d", "(?-u)word", "word[a-z&&[^b]]", "word(", "word{,2}",
           R"(\<word)", std::string(5000, 'a'),
           std::string(200, '(') + "word" + std::string(200, ')')}) {
    EXPECT_FALSE(plan_for_pattern(pattern).is_selective()) << pattern;
  }
}

}  // namespace hubward::index
