#include "classify/push/workflows.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "classify/push/repository.hpp"
#include "enforce/policy/action.hpp"
#include "protocols/git/objects.hpp"

namespace hubward::push {
namespace {

using ChangesByCommit = std::multimap<std::string_view, const FileChange*>;

Result<std::set<std::string>> paths_changed_by(const git::WorkTree& repository,
                                               const RefUpdate& update,
                                               const git::Strings& unwanted,
                                               const ChangesByCommit& all) {
  const std::string listing = TRY(repository.run({"rev-list", "--ignore-missing", "--stdin"},
                                                 revision_range({update.new_id}, unwanted)));
  std::vector<const FileChange*> changes;
  git::Strings on_the_ref;
  for (const std::string_view commit : split(listing, '\n')) {
    for (auto [entry, end] = all.equal_range(commit); entry != end; ++entry) {
      changes.push_back(entry->second);
      if (!update.old_id.empty()) on_the_ref.push_back(update.old_id + ':' + entry->second->path);
    }
  }
  const git::Strings old_ids = TRY(git::resolve_revisions(repository, on_the_ref));
  std::set<std::string> paths;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const FileChange& change = *changes[index];
    const std::string new_id = change.after.exists() ? change.after.id : "";
    if (old_ids.empty() || old_ids[index] != new_id) paths.insert(change.path);
  }
  return paths;
}

}  // namespace

Result<std::vector<WorkflowChange>> find_workflow_changes(const git::WorkTree& repository,
                                                          const PlannedPush& push,
                                                          const SentCommits& sent,
                                                          const git::Strings& trusted_ids) {
  ChangesByCommit changes;
  for (const SentCommit& commit : sent.commits) {
    for (const FileChange& change : commit.changes) {
      if (policy::is_workflow(change.path)) changes.emplace(commit.id, &change);
    }
  }
  std::vector<WorkflowChange> found;
  if (changes.empty()) return found;
  for (const RefUpdate& update : push.updates) {
    if (!update.sends()) continue;
    git::Strings unwanted = push.remote_ids();
    std::ranges::copy(trusted_ids, std::back_inserter(unwanted));
    std::set<std::string> paths = TRY(paths_changed_by(repository, update, unwanted, changes));
    if (!paths.empty()) found.push_back({update, std::move(paths)});
  }
  return found;
}

}  // namespace hubward::push
