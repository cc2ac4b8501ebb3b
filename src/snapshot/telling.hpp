// A plan in words.
#pragma once

#include <string>
#include <vector>

#include "snapshot/planning.hpp"

namespace hubward::snapshot {

struct Account {
  std::vector<std::string> changes;
  std::vector<std::string> conflicts;
  /// What the snapshot does not have.
  std::vector<std::string> omissions;
};

/// Call it before the plan is carried out.
void add_to(Account& account, const Plan& plan);

}  // namespace hubward::snapshot
