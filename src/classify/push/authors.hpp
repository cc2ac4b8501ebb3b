// Finds whose work a push affects: the commits that it would drop, and the user's own tags.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "classify/push/push.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

struct Identity {
  std::string name;
  std::string email;

  /// Parses `Name <email>`, and ignores whatever follows.
  static Identity parse(std::string_view text);

  /// Compares addresses. Commits made on GitHub's website have a noreply one, and match by name.
  [[nodiscard]] bool is(const Identity& user) const;
};

/// Returns whom git would name as a commit's author, or an empty identity if git does not know.
Identity configured_user(const git::WorkTree& repository);

struct DroppedCommit {
  std::string id;
  Identity author;
};

/// Returns other people's commits that the update removes from its ref, newest first. It leaves out
/// those reachable from `kept_ids`, those that the new history has in rebased form, and merges,
/// which a rebase drops. With no new id, everything that only this ref holds is dropped.
Result<std::vector<DroppedCommit>> find_dropped_commits(const git::WorkTree& repository,
                                                        const RefUpdate& update,
                                                        const git::Strings& kept_ids,
                                                        const std::function<Identity()>& find_user);

struct AnnotatedTag {
  std::string ref;
  std::string id;
  Identity tagger;
  std::string commit;
};

/// Returns the tags that point into the history of `commits`, as `--follow-tags` looks for.
Result<std::vector<AnnotatedTag>> find_annotated_tags(const git::WorkTree& repository,
                                                      const git::Strings& commits);

}  // namespace hubward::push
