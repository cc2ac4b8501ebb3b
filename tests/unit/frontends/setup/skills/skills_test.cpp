#include "frontends/setup/skills/skills.hpp"

#include "support/testing.hpp"

namespace hubward::skills {
namespace {

TEST(Skills, AreTheFilesByteForByte) {
  const Path folder = Path(TEST_DATA) / "../../skills";
  std::vector<std::string> names;
  for (const Skill& skill : all()) {
    EXPECT_EQ(skill.text, ok(read_file(folder / skill.name / "SKILL.md", 1_MiB)));
    names.emplace_back(skill.name);
  }
  EXPECT_THAT(names, testing::UnorderedElementsAreArray(ok(list_folder(folder))));
}

}  // namespace
}  // namespace hubward::skills
