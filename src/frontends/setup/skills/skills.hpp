// The files skills/NAME/SKILL.md are compiled in, so the program can install them from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace hubward::skills {

struct Skill {
  /// The name is also that of the skill's folder.
  std::string_view name;
  /// The text is the whole of SKILL.md.
  std::string_view text;
};

/// Returns the skills, sorted by name.
std::span<const Skill> all();

}  // namespace hubward::skills
