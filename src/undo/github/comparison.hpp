// A preview shows the commits and the diff of a range on GitHub.
#pragma once

#include "protocols/github/api.hpp"

namespace hubward::undo {

struct RangeComparison {
  /// The first few commits each have a line, with the author and the subject.
  std::vector<std::string> commits;
  std::string diff;
};

/// Returns nothing for the range "", or if GitHub does not answer.
RangeComparison compare_range(const Json& address, const std::string& range,
                              const github::Api& api);

}  // namespace hubward::undo
