#include "frontends/setup/skills/skills.hpp"

#include <array>

namespace hubward::skills {

std::span<const Skill> all() {
  static constexpr auto skills = std::to_array<Skill>({
#include "frontends_setup_skills_rows.inc"  // Written by cmake/embed.cmake.
  });
  return skills;
}

}  // namespace hubward::skills
