// What the checkout tools share.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "tools/api/declare.hpp"

namespace hubward::tools {

/// A call may have to wait for a large repository's first clone.
inline constexpr std::chrono::minutes time_for_a_clone{10};

gate::Binding<gate::Edition> clone_repo();
gate::Binding<gate::Edition> clone_ref();

/// Also settles the names in `edition`, so that what is read is what was judged.
Result<policy::Actions> reading_clone(gate::Edition& edition, const gate::Context& context,
                                      std::vector<std::string> paths = {});

struct OpenClone {
  gate::Shelf::Held codebase;
  checkout::Snapshot snapshot;
};

Result<OpenClone> open_clone(const gate::Edition& edition, const gate::Context& context);
Result<checkout::Record> pull_clone(const gate::Edition& edition, const gate::Context& context);

}  // namespace hubward::tools
