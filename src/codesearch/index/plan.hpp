// A plan says what a file must contain for a pattern to match in it. It may accept too many files,
// but never too few.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hubward::index {

/// A default-constructed plan accepts every file.
struct Plan {
  enum class Join : std::uint8_t { all, any };

  Join join = Join::all;
  /// Each text has at least three bytes and no line break, and its ASCII letters are lower case.
  std::vector<std::string> texts;
  std::vector<Plan> parts;

  [[nodiscard]] bool is_selective() const { return !texts.empty() || !parts.empty(); }
};

Plan plan_for_text(std::string_view text);
Plan plan_and(Plan first, Plan second);
Plan plan_or(Plan first, Plan second);

}  // namespace hubward::index
