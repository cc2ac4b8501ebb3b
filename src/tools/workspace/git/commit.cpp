#include "tools/workspace/git/commit.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "tools/workspace/git/hook_shim.hpp"

namespace hubward::git {
namespace {

/// An editor's `git status` holds the lock for a moment.
constexpr Duration index_lock_timeout{2000};
constexpr Duration head_check_timeout{400};

/// Holds git's own lock on the index. The lock file later replaces the index.
class IndexLock {
 public:
  explicit IndexLock(const WorkTree& tree)
      : index_(tree.git_dir / "index"), file_(tree.git_dir / "index.lock") {}
  IndexLock(const IndexLock&) = delete;
  IndexLock& operator=(const IndexLock&) = delete;
  ~IndexLock() {
    if (is_held_) unlink(file_.c_str());
  }

  Result<> acquire(const Deadline& deadline) {
    for (const Deadline timeout(index_lock_timeout); timeout.check();) {
      Result<Descriptor> created = open_file(file_, O_WRONLY | O_CREAT | O_EXCL);
      is_held_ = created.has_value();
      if (is_held_) return {};
      if (errno != EEXIST) return fail(created.error());
      TRY(deadline.sleep(Deadline::poll_interval));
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
Result<Descriptor> lock_checkout(const WorkTree& tree, const Notify& progress) {
  Descriptor folder = TRY(open_file(tree.git_dir, O_RDONLY | O_DIRECTORY));
  Result<Descriptor> checkout_lock = lock(std::move(folder), LockMode::exclusive, tree.deadline,
                                          [&] { progress("Waiting for another commit"); });
  // Some network file systems lock no folder. The lock on the index still holds there.
  if (checkout_lock || checkout_lock.error().interrupted()) return checkout_lock;
  return Descriptor();
}

/// Accepts a new HEAD, unless the branch, the operation or the commit to amend has changed.
Result<> refresh_head_state(const WorkTree& tree, CommitPlan& plan) {
  HeadState now = TRY(HeadState::of(tree));
  if (now.branch != plan.head_state.branch || now.in_progress != plan.head_state.in_progress ||
      (plan.amends && now.head != plan.head_state.head)) {
    return fail(ErrorKind::failed,
                "HEAD moved while the commit was being prepared, so nothing was done",
                "Look at `git status`, and call again.");
  }
  plan.head_state = std::move(now);
  return {};
}

bool is_head_at(WorkTree tree, const std::string& commit) {
  tree.deadline = Deadline(head_check_timeout);  // The call's deadline may have passed.
  return tree.run_line({"rev-parse", "--verify", "HEAD"}).value_or("") == commit;
}

}  // namespace

Result<CommitOutcome> commit(const WorkTree& tree, CommitPlan plan,
                             std::unique_ptr<ScratchFolder> folder,
                             const CommitCallbacks& callbacks) {
  const Descriptor checkout_lock = TRY(lock_checkout(tree, callbacks.progress));
  TRY(callbacks.before_running(tree));
  IndexLock index(tree);
  TRY(index.acquire(tree.deadline));
  TRY(refresh_head_state(tree, plan));
  const StagedCommit staged =
      TRY(StagedCommit::assemble(tree, plan, ObjectLocation::in_repository, std::move(folder)));
  TRY(callbacks.before_running(staged.view));  // The view may have new submodules.

  CommitOutcome outcome;
  std::string accepted;
  Result<> checked;
  const auto accept = [&](const std::string& commit) -> Result<> {
    TRY(callbacks.before_ref_update(plan.head_state.bases, commit));
    TRY(staged.write_index_after(commit, index.file()));
    accepted = commit;
    return {};
  };
  const auto finish = [&] {
    outcome.commit = accepted;
    Result<> replaced = index.replace_index();
    if (replaced) replaced = staged.link_real_index();
    if (!replaced) outcome.later_error = replaced.error();
  };
  const RefCallbacks ref_callbacks{
      .on_prepared =
          [&](const std::string& commit) {
            // An id of all zeros stands for a ref that is deleted or only verified.
            const bool is_commit = commit.find_first_not_of('0') != std::string::npos;
            if (checked && is_commit && outcome.commit.empty() && commit != accepted) {
              checked = accept(commit);
            }
            return checked.has_value();
          },
      .on_committed =
          [&](const std::string& commit) {
            if (outcome.commit.empty() && commit == accepted && commit != plan.head_state.head) {
              finish();
            }
          },
      .progress = callbacks.progress};
  Result<ShimResult> result =
      commit_with_shims(staged.view, plan, staged.folder->path(), ref_callbacks);
  TRY(std::move(checked));

  // git may have been stopped before it could tell us, or an amend may have changed nothing.
  const bool succeeded = result && result->succeeded;
  if (outcome.commit.empty() && !accepted.empty() &&
      (succeeded || accepted != plan.head_state.head) && is_head_at(tree, accepted)) {
    finish();
  }
  if (!result && outcome.commit.empty()) {
    if (result.error().kind == ErrorKind::timed_out) {
      result.error().next_step =
          "Nothing was committed. A hook or the signing program may be stuck.";
    }
    return fail(result.error());
  }
  if (!result) {
    outcome.later_error = result.error();
    return outcome;
  }
  if (succeeded && outcome.commit.empty()) {
    return fail(ErrorKind::uncertain, "git reported success without showing hubward the commit",
                "Look at `git log` and `git status` before you go on.");
  }
  outcome.failed_hook = std::move(result->failed_hook);
  outcome.output = std::move(result->output);
  return outcome;
}

}  // namespace hubward::git
