// A commit on GitHub takes two steps: `plan_commit` reads and checks, and `make_commit` writes. The
// commit's parent is the commit that was checked, so it changes only what was checked.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "protocols/github/remote_tree.hpp"
#include "tools/repos/committing/file_change.hpp"

namespace hubward::tools::committing {

struct PlannedFile : github::TreePath {
  FileChange::Kind kind = FileChange::Kind::write;
  std::string mode;
  std::string content;

  [[nodiscard]] bool is_removed() const { return kind == FileChange::Kind::remove; }
  [[nodiscard]] bool changes_link() const {
    return !is_removed() && entry && entry->mode == github::file_modes::symlink;
  }
};

struct Base {
  /// `branch` is the target branch or, if that is new, the branch to create it from.
  std::string branch;
  /// `commit` and `tree` are empty in an empty repository.
  std::string commit;
  std::string tree;
};

struct Plan {
  Base base;
  std::vector<PlannedFile> files;
};

/// The arguments of every tool that commits derive from this struct.
struct CommitArgs : RepoArgs {
  std::string branch;
  std::string message;
  bool allows_symlink_write = false;
  std::string expected_head;
  /// `plan_commit` sets the plan.
  std::shared_ptr<const Plan> plan;
};

api::Binding<CommitArgs> branch();
api::Binding<CommitArgs> message();
api::Binding<CommitArgs> allow_symlink_write();

struct CommitOptions {
  bool creates_branch = false;
  bool overwrites_without_sha = false;
};

Result<api::CallPlan> plan_commit(CommitArgs& args, std::span<const FileChange> changes,
                                  CommitOptions options, const api::Context& context);

/// Describes a planned commit to the tool runner. `tree` is the tree that the plan was made from.
api::CallPlan call_plan_of(const CommitArgs& args, github::RemoteTree tree);

/// This empty file starts the default branch of an empty repository, so that another branch can be
/// created from it.
inline constexpr std::string_view initial_file = "README.md";

struct CreatedCommit {
  /// `commit` and `ref` are GitHub's own JSON objects.
  Json commit;
  Json ref;
  std::vector<std::string> notes;
};

Result<CreatedCommit> make_commit(const CommitArgs& args, const api::Context& context);

}  // namespace hubward::tools::committing
