// A commit on GitHub in two steps: `plan_commit` reads and checks, and `make_commit` writes. The
// commit's parent is the one that was checked, so what was checked is what it changes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "protocols/github/stored_tree.hpp"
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

/// What the commit is built on.
struct Base {
  /// The branch that is committed to, unless that is to be created from this one.
  std::string branch;
  /// Both are "" in an empty repository.
  std::string commit;
  std::string tree;
};

struct Plan {
  Base base;
  std::vector<PlannedFile> files;
};

/// What the arguments of a tool that commits derive from.
struct CommitArgs : InRepository {
  std::string branch;
  std::string message;
  bool allows_symlink_write = false;
  std::string expected_head;
  /// Set by `plan_commit`.
  std::shared_ptr<const Plan> plan;
};

api::Binding<CommitArgs> branch();
api::Binding<CommitArgs> message();
api::Binding<CommitArgs> allow_symlink_write();

/// Where the tools differ.
struct CommitOptions {
  bool creates_branch = false;
  bool overwrites_without_sha = false;
};

Result<api::CallPlan> plan_commit(CommitArgs& arguments, std::span<const FileChange> changes,
                                  CommitOptions manner, const api::Context& context);

/// The empty file that starts the default branch of an empty repository, when another branch is to
/// be created from it.
inline constexpr std::string_view starting_file = "README.md";

struct CreatedCommit {
  /// GitHub's objects.
  Json commit;
  Json ref;
  std::vector<std::string> notes;
};

Result<CreatedCommit> make_commit(const CommitArgs& arguments, const api::Context& context);

}  // namespace hubward::tools::committing
