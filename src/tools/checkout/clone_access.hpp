// What the checkout tools share.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "gate/declare.hpp"

namespace hubward::tools {

/// A call may have to wait for a large repository's first clone.
inline constexpr std::chrono::minutes time_for_a_clone{10};

inline Result<policy::Actions> reading_clone(const gate::Context& context,
                                             std::vector<std::string> paths = {}) {
  const gate::Project* project = TRY(context.project());
  return policy::Actions{{.repository = project->name, .paths = std::move(paths)}};
}

inline Result<checkout::Snapshot> open_clone(const gate::Context& context) {
  return TRY(context.project())->checkout.open(context.deadline, context.progress);
}

}  // namespace hubward::tools
