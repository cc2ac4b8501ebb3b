// Simulates the commits that a command will make before its push, so that they can be inspected.
// They go into a scratch index and object store; the repository does not change.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>

#include "protocols/git/scratch_folder.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

/// Simulates `git add`.
struct Stage {
  Path directory;
  git::Strings pathspecs;
  bool adds_untracked = true;
  bool adds_ignored = false;
  /// The command will have written these files by then. Their paths start at the repository root.
  std::map<std::string, std::string> written;
};

/// Simulates `git reset SOURCE -- PATHS` or, with no source, `git rm --cached`.
struct Unstage {
  Path directory;
  git::Strings pathspecs;
  std::string source;
};

/// Moves the index to another commit. With `from`, what is staged is kept, as in a switch.
struct ReadTree {
  std::string from;
  std::string to;
  /// The work tree changes too, so the files now on disk are no longer compared with this index.
  bool updates_files = true;
};

struct Commit {
  git::Strings parents;
  std::string message;
  /// The commit replaces its parent, and keeps that one's message if it has none.
  bool amends = false;
  /// The commit has its first parent's tree, and stands for a merge or a rebase of the others.
  bool only_merges = false;
};

struct Step {
  git::GitFolder checkout;
  std::variant<Stage, Unstage, ReadTree, Commit> work;
};

/// Returns a revision for the commit that the step at `position` makes. `~1` etc. may follow it.
std::string result_of_step(std::size_t position);
bool is_result_of_step(std::string_view revision);

class Simulation {
 public:
  /// `repository` need not exist yet.
  static Result<Simulation> start(const git::WorkTree& repository);

  /// Runs the steps that have not been run before.
  Result<> advance(std::span<const Step> steps);

  /// Returns the repository with the simulated commits added.
  [[nodiscard]] const git::WorkTree& repository() const { return repository_; }
  /// Returns, for each step so far, the id of the commit that it made, or "".
  [[nodiscard]] const git::Strings& results() const { return results_; }
  /// Replaces a `result_of_step` in the revision by that commit's id.
  [[nodiscard]] std::string substitute(std::string_view revision) const;

 private:
  struct Index {
    git::WorkTree scratch;
    /// The files on disk are compared with this index file.
    Path compared;
    Path original;
  };

  Simulation(std::unique_ptr<git::ScratchFolder> folder, git::WorkTree repository)
      : folder_(std::move(folder)), repository_(std::move(repository)) {}

  Result<Index*> index_of(const git::GitFolder& checkout);
  [[nodiscard]] Result<std::string> id_of(std::string_view revision) const;

  // Each overload returns the id of the commit that it makes, or "".
  static Result<std::string> take(const Stage& stage, Index& index);
  Result<std::string> take(const Unstage& unstage, Index& index) const;
  Result<std::string> take(const ReadTree& read, Index& index) const;
  Result<std::string> take(const Commit& commit, Index& index) const;

  std::unique_ptr<git::ScratchFolder> folder_;
  git::WorkTree repository_;
  std::map<Path, Index> indexes_;
  git::Strings results_;
};

}  // namespace hubward::push
