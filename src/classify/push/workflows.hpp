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

/// `path` starts at the repository's top.
bool is_workflow(std::string_view path);

/// One for each update that changes any. What `trusted_ids` lead to does not count, nor does a
/// commit that gives a file the content that it has on that ref already.
Result<std::vector<WorkflowChange>> find_workflow_changes(const git::WorkTree& repository,
                                                          const Push& push, const SentCommits& sent,
                                                          const git::Words& trusted_ids);

}  // namespace hubward::push
