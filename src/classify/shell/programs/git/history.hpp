// Models a checkout's refs as one command sees them: the refs on disk, plus the changes by earlier
// commands of the same shell text. An earlier command may have failed, so a ref may have several
// possible values.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classify/push/simulation.hpp"
#include "classify/shell/classifier.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::guard::programs {

std::string branch_ref(std::string_view name);
std::string tag_ref(std::string_view name);
/// `branch` may be a short or a full name.
std::string tracking_ref(std::string_view remote, std::string_view branch);

/// A tip is what a ref points to.
struct Tip {
  /// This is an object id, a revision for git to resolve, or the result of a step. It is "" for a
  /// branch with no commit, and may be unknown.
  std::string revision;
  /// A rewritten history may have lost commits in a way that is not tracked.
  bool is_rewritten = false;
  /// Only an annotated tag that the shell text creates has a message.
  std::optional<std::string> tag_message;

  bool operator==(const Tip&) const = default;
};

/// The most likely tip comes last.
using Tips = std::vector<Tip>;

struct PushFindings {
  /// This maps revisions to object ids.
  std::map<std::string, std::string> ids;
  std::map<std::string, std::string> followed_tags;
  policy::Actions actions;
  /// The commits of these refs were inspected.
  std::set<std::string> inspected_refs;
};

/// This holds the shell text's changes to one repository, and caches what was read from it.
struct RepositoryState {
  struct Change {
    Tip tip;
    /// This is the command that makes the change, unless the change is certain.
    std::optional<shell::CommandId> command;
  };

  /// The key is the folder that holds HEAD.
  std::map<Path, git::Refs> stored;
  /// The key is the ref's name.
  std::map<std::string, std::vector<Change>> changes;
  std::vector<push::Step> steps;
  /// This is set once the text has stashed changes, which it may restore later.
  bool has_stashed = false;
  /// This is set once git applies changes that the steps do not show, so no commit is predictable.
  bool has_unseen_changes = false;
  /// These hold globs of the tracking refs that the text fetches, and the refs merged since then.
  std::set<std::string> fetched;
  std::set<std::string> merged;
  bool has_pushed = false;
  /// This is set once files are staged after a program that may have written to them.
  bool has_staged_unseen = false;

  std::optional<push::Simulation> simulation;
  /// Findings are cached, because a loop or a function can reach the same push again.
  std::map<std::string, PushFindings> findings;
};

class History {
 public:
  /// Outside a checkout, the history has no refs and records nothing. Changes in a guessed folder
  /// are kept separately, since the guess may be wrong.
  History(Classifier& classifier, std::optional<git::GitFolder> folder, bool is_guessed = false);

  /// Returns the branches that may be checked out, the most likely last. "" stands for no branch.
  [[nodiscard]] std::vector<std::string> branches() const;
  [[nodiscard]] std::string stored_branch() const;
  /// Returns the branch before the text's last switch, or unknown text if there was no switch.
  [[nodiscard]] std::string previous_branch() const;

  /// Returns the full name of the ref that git resolves `name` to, or "".
  [[nodiscard]] std::string find(std::string_view name) const;
  [[nodiscard]] bool has(const std::string& ref) const;
  /// `prefix` must end in a slash.
  [[nodiscard]] std::set<std::string> refs_below(const std::string& prefix) const;
  /// Returns no tips if the revision names nothing.
  [[nodiscard]] Tips tips_of(std::string_view revision) const;
  /// Returns the most likely tip, or else HEAD's: a fetch may still bring the revision, but only
  /// with commits that a remote already has.
  [[nodiscard]] Tip tip_of(std::string_view revision) const;

  /// Returns whether a remote has the checked-out commit, or an earlier command pushes.
  [[nodiscard]] bool is_head_pushed() const;

  /// `cannot_fail` means that the current command succeeds if it runs at all.
  void switch_to(std::string branch, bool cannot_fail = false);
  void set(const std::string& ref, Tip tip, bool cannot_fail = false);
  /// Moves the branch that is checked out.
  void set_head(Tip tip);
  /// Returns a revision that stands for the step's result.
  std::string add_step(decltype(push::Step::work) work);

  /// Returns null outside a checkout.
  [[nodiscard]] git::Refs* stored() const { return stored_; }
  [[nodiscard]] RepositoryState& state() const { return *state_; }

 private:
  /// Each work tree has its own HEAD, so such names are qualified with the work tree's git folder.
  [[nodiscard]] std::string worktree_key(std::string_view name) const;
  [[nodiscard]] std::string ref_of(const std::string& branch) const;
  [[nodiscard]] Tips values_of(const std::string& ref, const std::optional<Tip>& on_disk) const;
  [[nodiscard]] Tips tips_of_ref(const std::string& ref) const;

  Classifier& classifier_;
  git::GitFolder folder_;
  std::shared_ptr<RepositoryState> state_;
  git::Refs* stored_ = nullptr;
};

}  // namespace hubward::guard::programs
