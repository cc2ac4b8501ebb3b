// What a file has to hold for a pattern to match in it. A plan may let too many files through, and
// never too few.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::index {

/// As constructed, it lets every file through.
struct Plan {
  enum class Join : std::uint8_t { all, any };

  Join join = Join::all;
  /// Each has three bytes or more and no line break, with A to Z in lower case.
  std::vector<std::string> texts;
  std::vector<Plan> parts;

  [[nodiscard]] bool narrows() const { return !texts.empty() || !parts.empty(); }
};

Plan plan_for_text(std::string_view text);
Plan both(Plan first, Plan second);
Plan either(Plan first, Plan second);

}  // namespace hubward::index
