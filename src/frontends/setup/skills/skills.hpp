// The files skills/NAME/SKILL.md, built in so that the program can install them from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace hubward::skills {

struct Skill {
  /// Also the name of its folder.
  std::string_view name;
  /// The whole of SKILL.md.
  std::string_view text;
};

/// In the order of their names.
std::span<const Skill> all();

}  // namespace hubward::skills
