#include "codesearch/index/plan.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"

namespace hubward::index {
namespace {

bool can_flatten(const Plan& plan, Plan::Join join) {
  return plan.join == join || (plan.texts.size() == 1 && plan.parts.empty());
}

/// Keeps a long run of one kind of join flat.
Plan joined(Plan::Join join, Plan first, Plan second) {
  Plan whole;
  if (can_flatten(first, join)) {
    whole = std::move(first);
  } else {
    whole.parts.push_back(std::move(first));
  }
  whole.join = join;
  if (can_flatten(second, join)) {
    std::ranges::move(second.texts, std::back_inserter(whole.texts));
    std::ranges::move(second.parts, std::back_inserter(whole.parts));
  } else {
    whole.parts.push_back(std::move(second));
  }
  return whole;
}

}  // namespace

Plan plan_for_text(std::string_view text) {
  Plan plan;
  for (const std::string_view line : split(text, '\n')) {
    if (line.size() >= 3) plan.texts.push_back(lowered(line));
  }
  return plan;
}

Plan plan_and(Plan first, Plan second) {
  if (!first.is_selective()) return second;
  if (!second.is_selective()) return first;
  return joined(Plan::Join::all, std::move(first), std::move(second));
}

Plan plan_or(Plan first, Plan second) {
  if (!first.is_selective() || !second.is_selective()) return {};
  return joined(Plan::Join::any, std::move(first), std::move(second));
}

}  // namespace hubward::index
