// A checkout's refs as one command finds them: those on disk, with what earlier commands of the
// same text have done to them. An earlier command may have failed, so a ref may have several
// values.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "classify/push/simulation.hpp"
#include "classify/shell/classifier.hpp"
#include "protocols/git/refs.hpp"

namespace hubward::guard::programs {

/// What a ref points to.
struct Tip {
  /// An object id, a revision for git to resolve, or the result of a step. It is "" for a branch
  /// with no commit, and may be unknown.
  std::string revision;
  /// Whether commits may have been left out of its history, in a way that is not followed.
  bool is_rewritten = false;
  /// Of an annotated tag that the text makes.
  std::optional<std::string> tag_message;

  bool operator==(const Tip&) const = default;
};

/// The likeliest comes last.
using Tips = std::vector<Tip>;

/// What looking into a push has found.
struct PushFindings {
  /// By revision.
  std::map<std::string, std::string> ids;
  std::map<std::string, std::string> followed_tags;
  policy::Actions actions;
};

/// What the text has done to one repository, and what has been read of it.
struct RepositoryMemory {
  struct Change {
    Tip tip;
    /// The command that makes it, unless it is sure to be made.
    std::optional<shell::CommandId> command;
  };

  /// By the folder that holds HEAD.
  std::map<Path, git::Refs> stored;
  /// By the name of the ref.
  std::map<std::string, std::vector<Change>> changes;
  std::vector<push::Step> steps;
  /// Whether the text has put changes aside, which it may bring back.
  bool has_stashed = false;
  /// Whether git has applied changes that the steps do not show, so no commit can be foreseen.
  bool has_unseen_changes = false;
  /// Globs of the tracking refs that the text fetches, and those that it has merged since.
  std::set<std::string> fetched;
  std::set<std::string> merged;
  bool has_pushed = false;

  std::optional<push::Simulation> simulation;
  /// A loop or a function can bring the reader to the same push again.
  std::map<std::string, PushFindings> findings;
};

class History {
 public:
  /// Outside a checkout it has no refs, and remembers nothing.
  /// What is done in a folder that is only guessed is kept apart, since the guess may be wrong.
  History(Classifier& classifier, std::optional<git::GitFolder> folder, bool is_guessed = false);

  /// The branches that may be checked out, the likeliest last. It is "" for none.
  [[nodiscard]] std::vector<std::string> branches() const;
  [[nodiscard]] std::string stored_branch() const;
  /// The branch before the text's last switch, which is unknown if there has been none.
  [[nodiscard]] std::string previous_branch() const;

  /// The whole name of the ref that git takes `name` for, or "".
  [[nodiscard]] std::string find(std::string_view name) const;
  [[nodiscard]] bool has(const std::string& ref) const;
  /// `prefix` ends in a slash.
  [[nodiscard]] std::set<std::string> refs_below(const std::string& prefix) const;
  /// None if it names nothing.
  [[nodiscard]] Tips tips_of(std::string_view revision) const;
  /// The likeliest, or else that of HEAD: a fetch may yet bring the revision, and only with commits
  /// that a remote has.
  [[nodiscard]] Tip tip_of(std::string_view revision) const;

  /// Whether a remote has the commit that is checked out, or an earlier command pushes.
  [[nodiscard]] bool is_head_pushed() const;

  /// `cannot_fail` says that the present command succeeds if it runs at all.
  void switch_to(std::string branch, bool cannot_fail = false);
  void set(const std::string& ref, Tip tip, bool cannot_fail = false);
  /// Moves the branch that is checked out.
  void set_head(Tip tip);
  /// Returns a revision for its result.
  std::string add_step(decltype(push::Step::work) work);

  /// Null outside a checkout.
  [[nodiscard]] git::Refs* stored() const { return stored_; }
  [[nodiscard]] RepositoryMemory& memory() const { return *memory_; }

 private:
  /// HEAD is each work tree's own, so its changes go by a longer name.
  [[nodiscard]] std::string own(std::string_view name) const;
  [[nodiscard]] std::string ref_of(const std::string& branch) const;
  [[nodiscard]] Tips values_of(const std::string& ref, const std::optional<Tip>& on_disk) const;
  [[nodiscard]] Tips tips_of_ref(const std::string& ref) const;

  Classifier& classifier_;
  git::GitFolder folder_;
  std::shared_ptr<RepositoryMemory> memory_;
  git::Refs* stored_ = nullptr;
};

}  // namespace hubward::guard::programs
