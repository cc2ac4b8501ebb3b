// libFuzzer's entry: any bytes are a pattern, and a glob with a path after its first newline.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "base/text.hpp"
#include "codesearch/index/pattern.hpp"
#include "codesearch/search/glob.hpp"

namespace {

using hubward::index::Plan;

/// An empty choice would let no file through.
bool is_well_formed(const Plan& plan) {
  const auto can_be_looked_up = [](const std::string& text) {
    return text.size() >= 3 && !hubward::contains(text, '\n') && text == hubward::lowered(text);
  };
  return (plan.is_selective() || plan.join == Plan::Join::all) &&
         std::ranges::all_of(plan.texts, can_be_looked_up) &&
         std::ranges::all_of(plan.parts, is_well_formed);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hubward;
  std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!is_well_formed(index::plan_for_pattern(text))) std::abort();
  if (const auto glob = search::Glob::parse(take_until(text, '\n'))) {
    std::ignore = glob->admits(text);
  }
  return 0;
}
