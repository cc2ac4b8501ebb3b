// A commit on GitHub in two steps: `plan_commit` reads and checks, and `make_commit` writes. The
// commit's parent is the one that was checked, so what was checked is what it changes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tools/repos/committing/file_change.hpp"
#include "tools/repos/committing/stored_tree.hpp"

namespace hubward::tools::committing {

struct PlannedFile : Place {
  FileChange::Kind kind = FileChange::Kind::write;
  std::string mode;
  std::string content;

  [[nodiscard]] bool is_removed() const { return kind == FileChange::Kind::remove; }
  [[nodiscard]] bool changes_link() const {
    return !is_removed() && entry && entry->mode == modes::symlink;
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
struct Committing : InRepository {
  std::string branch;
  std::string message;
  bool allows_symlink_write = false;
  std::string expected_head;
  /// Set by `plan_commit`.
  std::shared_ptr<const Plan> plan;
};

gate::Binding<Committing> branch();
gate::Binding<Committing> message();
gate::Binding<Committing> allow_symlink_write();

/// Where the tools differ.
struct Manner {
  bool creates_branch = false;
  bool overwrites_without_sha = false;
};

Result<gate::Intent> plan_commit(Committing& arguments, std::span<const FileChange> changes,
                                 Manner manner, const gate::Context& context);

/// The empty file that starts the default branch of an empty repository, when another branch is to
/// be created from it.
inline constexpr std::string_view starting_file = "README.md";

struct Made {
  /// GitHub's objects.
  Json commit;
  Json ref;
  std::vector<std::string> notes;
};

Result<Made> make_commit(const Committing& arguments, const gate::Context& context);

}  // namespace hubward::tools::committing
