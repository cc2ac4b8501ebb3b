#include "classify/push/default_branch.hpp"

#include <algorithm>

namespace hubward::push {

std::set<std::string> presumed_default_branches(const DefaultBranchEvidence& evidence) {
  if (!evidence.reported.empty()) return {};
  std::set<std::string> usual = {"main", "master",      "trunk",   "develop",
                                 "dev",  "development", "default", "mainline"};
  const auto is_usual = [&](const std::string& name) { return usual.contains(name); };
  if (std::ranges::none_of(evidence.remote_heads, is_usual)) return usual;
  // One command can point the remote's HEAD elsewhere, which must not unprotect these two.
  std::erase_if(usual, [&](const std::string& name) {
    return (name != "main" && name != "master") || !evidence.remote_branches.contains(name);
  });
  return usual;
}

}  // namespace hubward::push
