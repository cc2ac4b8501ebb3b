// Lists the commits that a push sends, and what each of them changes.
#pragma once

#include <string>
#include <vector>

#include "classify/push/push.hpp"
#include "protocols/git/changes.hpp"

namespace hubward::push {

struct FileChange {
  std::string path;
  /// These are the file's blobs in the parents that have it.
  git::Strings earlier_ids;
  git::Entry after;
};

struct SentCommit {
  std::string id;
  /// A merge changes only the files that differ from all of its parents.
  std::vector<FileChange> changes;
};

struct SentCommits {
  /// Parents come before their children.
  std::vector<SentCommit> commits;
  /// The bases are the remote's commits that the sent ones build on or replace.
  git::Strings bases;
};

Result<SentCommits> list_sent_commits(const git::WorkTree& repository, const PlannedPush& push);

}  // namespace hubward::push
