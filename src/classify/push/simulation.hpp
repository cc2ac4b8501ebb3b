// Makes the commits that are yet to be made before a push, so that they can be inspected like any
// others. They go into a scratch index and object store; the repository does not change.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>

#include "protocols/git/scratch_folder.hpp"
#include "protocols/git/work_tree.hpp"

namespace hubward::push {

/// As `git add`.
struct Stage {
  Path directory;
  git::Words pathspecs;
  bool adds_untracked = true;
  bool adds_ignored = false;
  /// Files that will have been written by then, by their paths from the top.
  std::map<std::string, std::string> written;
};

/// As `git reset SOURCE -- PATHS` or, with no source, `git rm --cached`.
struct Unstage {
  Path directory;
  git::Words pathspecs;
  std::string source;
};

/// The index goes to another commit. With `from`, it keeps what is staged, as in a switch.
struct ReadTree {
  std::string from;
  std::string to;
  /// Whether the files follow, so that those on disk are no longer what it is compared with.
  bool updates_files = true;
};

struct Commit {
  git::Words parents;
  std::string message;
  /// It replaces its parent, whose message it keeps if it has none.
  bool amends = false;
  /// It has the tree of its first parent, and so stands for a merge or a rebase of the others.
  bool only_joins = false;
};

struct Step {
  git::GitFolder checkout;
  std::variant<Stage, Unstage, ReadTree, Commit> work;
};

/// A revision for the commit that the step at `place` makes. `~1` and the like may follow it.
std::string result_of_step(std::size_t place);
bool is_result_of_step(std::string_view revision);

class Simulation {
 public:
  /// `repository` need not exist yet.
  static Result<Simulation> start(const git::WorkTree& repository);

  /// Takes those of the steps that it has not taken before.
  Result<> advance(std::span<const Step> steps);

  /// It has the new commits beside its own.
  [[nodiscard]] const git::WorkTree& repository() const { return repository_; }
  /// For each step so far, the id of the commit that it has made, or "".
  [[nodiscard]] const git::Words& results() const { return results_; }
  /// Puts in the id for the result of a step.
  [[nodiscard]] std::string substitute(std::string_view revision) const;

 private:
  struct Index {
    git::WorkTree scratch;
    /// The files on disk are compared with this one.
    Path compared;
    Path original;
  };

  Simulation(std::unique_ptr<git::ScratchFolder> folder, git::WorkTree repository)
      : folder_(std::move(folder)), repository_(std::move(repository)) {}

  Result<Index*> index_of(const git::GitFolder& checkout);
  [[nodiscard]] Result<std::string> id_of(std::string_view revision) const;

  // Each gives the id of the commit that it makes, or "".
  static Result<std::string> take(const Stage& stage, Index& index);
  Result<std::string> take(const Unstage& unstage, Index& index) const;
  Result<std::string> take(const ReadTree& read, Index& index) const;
  Result<std::string> take(const Commit& commit, Index& index) const;

  std::unique_ptr<git::ScratchFolder> folder_;
  git::WorkTree repository_;
  std::map<Path, Index> indexes_;
  git::Words results_;
};

}  // namespace hubward::push
