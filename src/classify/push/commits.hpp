// The commits that a push sends, and what each of them changes.
#pragma once

#include <string>
#include <vector>

#include "classify/push/push.hpp"
#include "protocols/git/changes.hpp"

namespace hubward::push {

struct FileChange {
  std::string path;
  /// The blob in each parent that has one there.
  git::Words earlier_ids;
  git::Entry after;
};

struct SentCommit {
  std::string id;
  /// A merge changes the files that are in none of its parents as they are.
  std::vector<FileChange> changes;
};

struct SentCommits {
  /// Parents come before their children.
  std::vector<SentCommit> commits;
  /// The commits that they build on or replace, which the remote has.
  git::Words bases;
};

Result<SentCommits> list_sent_commits(const git::WorkTree& repository, const Push& push);

}  // namespace hubward::push
