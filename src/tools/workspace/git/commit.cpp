#include "tools/workspace/git/commit.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "tools/workspace/git/hook_shim.hpp"

namespace hubward::git {
namespace {

/// An editor's `git status` holds the lock for a moment.
constexpr Duration patience_for_the_index{2000};
constexpr Duration time_to_look_at_head{400};

/// Holds git's own lock on the index. The lock file later replaces the index.
class IndexLock {
 public:
  explicit IndexLock(const WorkTree& tree)
      : index_(tree.own / "index"), file_(tree.own / "index.lock") {}
  IndexLock(const IndexLock&) = delete;
  IndexLock& operator=(const IndexLock&) = delete;
  ~IndexLock() {
    if (is_held_) unlink(file_.c_str());
  }

  Result<> acquire(const Deadline& deadline) {
    for (const Deadline patience(patience_for_the_index); patience.check();) {
      Result<Descriptor> created = open_file(file_, O_WRONLY | O_CREAT | O_EXCL);
      is_held_ = created.has_value();
      if (is_held_) return {};
      if (errno != EEXIST) return fail(created.error());
      TRY(deadline.sleep(Deadline::tick));
    }
    return fail(ErrorKind::failed,
                fmt::format("{} exists, so another git seems to be running", file_.native()),
                "Call again once it has ended. If none is running, remove that file.");
  }

  Result<> replace_index() {
    if (rename(file_.c_str(), index_.c_str()) != 0) {
      return fail_with_errno("replace", index_.native());
    }
    is_held_ = false;
    return {};
  }

  [[nodiscard]] const Path& file() const { return file_; }

 private:
  Path index_;
  Path file_;
  bool is_held_ = false;
};

/// hubward's commits in one checkout queue up, however long their hooks take.
Result<Descriptor> await_turn(const WorkTree& tree, const Notify& progress) {
  Descriptor folder = TRY(open_file(tree.own, O_RDONLY | O_DIRECTORY));
  Result<Descriptor> turn = lock(std::move(folder), Locking::exclusive, tree.deadline,
                                 [&] { progress("Waiting for another commit"); });
  // Some network file systems lock no folder. The lock on the index still holds there.
  if (turn || turn.error().interrupted()) return turn;
  return Descriptor();
}

/// Accepts a new HEAD, unless the branch, the operation or the commit to amend has changed.
Result<> catch_up(const WorkTree& tree, CommitPlan& plan) {
  Position now = TRY(Position::of(tree));
  if (now.branch != plan.position.branch || now.concluding != plan.position.concluding ||
      (plan.amends && now.head != plan.position.head)) {
    return fail(ErrorKind::failed,
                "HEAD moved while the commit was being prepared, so nothing was done",
                "Look at `git status`, and call again.");
  }
  plan.position = std::move(now);
  return {};
}

bool is_at(WorkTree tree, const std::string& commit) {
  tree.deadline = Deadline(time_to_look_at_head);  // The call's deadline may have passed.
  return tree.ask_line({"rev-parse", "--verify", "HEAD"}).value_or("") == commit;
}

}  // namespace

Result<CommitOutcome> commit(const WorkTree& tree, CommitPlan plan,
                             std::unique_ptr<ScratchFolder> folder,
                             const CommitCallbacks& callbacks) {
  const Descriptor turn = TRY(await_turn(tree, callbacks.progress));
  TRY(callbacks.before_running(tree));
  IndexLock index(tree);
  TRY(index.acquire(tree.deadline));
  TRY(catch_up(tree, plan));
  const StagedCommit draft =
      TRY(StagedCommit::assemble(tree, plan, Objects::in_repository, std::move(folder)));
  TRY(callbacks.before_running(draft.view));  // The view may have new submodules.

  CommitOutcome outcome;
  std::string accepted;
  Result<> verdict;
  const auto accept = [&](const std::string& commit) -> Result<> {
    TRY(callbacks.before_landing(plan.position.bases, commit));
    TRY(draft.write_index_after(commit, index.file()));
    accepted = commit;
    return {};
  };
  const auto land = [&] {
    outcome.commit = accepted;
    Result<> replaced = index.replace_index();
    if (replaced) replaced = draft.hand_over();
    if (!replaced) outcome.afterwards = replaced.error();
  };
  const RefCallbacks checkpoints{
      .proposed =
          [&](const std::string& commit) {
            // An id of all zeros stands for a ref that is deleted or only verified.
            const bool is_commit = commit.find_first_not_of('0') != std::string::npos;
            if (verdict && is_commit && outcome.commit.empty() && commit != accepted) {
              verdict = accept(commit);
            }
            return verdict.has_value();
          },
      .landed =
          [&](const std::string& commit) {
            if (outcome.commit.empty() && commit == accepted && commit != plan.position.head) {
              land();
            }
          },
      .progress = callbacks.progress};
  Result<Relayed> relayed = relay_commit(draft.view, plan, draft.folder->path(), checkpoints);
  TRY(std::move(verdict));

  // git may have been stopped before it could tell us, or an amend may have changed nothing.
  const bool succeeded = relayed && relayed->succeeded;
  if (outcome.commit.empty() && !accepted.empty() &&
      (succeeded || accepted != plan.position.head) && is_at(tree, accepted)) {
    land();
  }
  if (!relayed && outcome.commit.empty()) {
    if (relayed.error().fault == ErrorKind::timed_out) {
      relayed.error().next_step =
          "Nothing was committed. A hook or the signing program may be stuck.";
    }
    return fail(relayed.error());
  }
  if (!relayed) {
    outcome.afterwards = relayed.error();
    return outcome;
  }
  if (succeeded && outcome.commit.empty()) {
    return fail(ErrorKind::uncertain, "git reported success without showing hubward the commit",
                "Look at `git log` and `git status` before you go on.");
  }
  outcome.failed_hook = std::move(relayed->failed_hook);
  outcome.output = std::move(relayed->output);
  return outcome;
}

}  // namespace hubward::git
