// Finds the changes to GitHub's workflows among the commits that a push sends.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "classify/push/commits.hpp"

namespace hubward::push {

struct WorkflowChange {
  RefUpdate update;
  std::set<std::string> paths;
};

/// Returns an entry for each update that changes a workflow. Commits reachable from `trusted_ids`
/// do not count, nor does one that gives a file the content that it already has on that ref.
Result<std::vector<WorkflowChange>> find_workflow_changes(const git::WorkTree& repository,
                                                          const PlannedPush& push,
                                                          const SentCommits& sent,
                                                          const git::Strings& trusted_ids);

}  // namespace hubward::push
