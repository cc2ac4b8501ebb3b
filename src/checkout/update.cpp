#include "checkout/update.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkout/metadata.hpp"
#include "checkout/ownership.hpp"

namespace hubward::checkout {
namespace {

constexpr std::size_t longest_subject = 500;

/// One update, from taking the update lock to releasing it.
class Updater {
 public:
  Updater(const Clone& clone, Descriptor lock, Record record, const Deadline& deadline,
          const Notify& progress)
      : clone_(clone),
        lock_(std::move(lock)),
        record_(std::move(record)),
        deadline_(deadline),
        progress_(progress) {}

  Result<Record> run() {
    const bool interrupted = !record_.commit.empty() && !record_.complete;
    if (!clone_.disposable && !interrupted) TRY(check_for_commits(clone_, record_));
    TRY(restore_metadata(clone_));

    Result<> done = interrupted ? check_out(record_) : Result<>();
    if (done) done = advance();
    if (!done && done.error().fault == Fault::failed && TRY(is_damaged())) {
      TRY(start_afresh());
      done = advance();
    }
    TRY(std::move(done));
    return record_;
  }

 private:
  Result<> advance() {
    progress_("Asking for the newest commit");
    const git::Head head = TRY(git::read_head(clone_.git, clone_.remote, deadline_));
    const bool has_files = !record_.commit.empty();
    if (has_files) {
      const bool drifted = TRY(inspect_files());
      if (!drifted && record_.commit == head.commit && record_.branch == head.branch &&
          record_.source == clone_.remote.url) {
        return {};
      }
    }

    progress_("Fetching " + head.commit.substr(0, 7));
    TRY(git::fetch_head(clone_.git, clone_.remote, fetched_ref, deadline_, progress_));
    const std::string described =
        TRY(git({"log", "--max-count=1", "--format=%H%n%s", std::string(fetched_ref), "--"}));
    std::string_view lines = described;
    Record next{.source = clone_.remote.url, .branch = head.branch};
    next.commit = take_line(lines);
    next.subject = abridged(take_line(lines), longest_subject);

    if (!clone_.disposable) {
      if (!has_files) {
        // With no record of what we wrote, only files that match the new commit are safely ours.
        TRY(git({"read-tree", next.commit}));
        TRY(point_head_at(clone_, next.commit));
      }
      // Asked again, since fetching takes long enough for someone to start typing.
      TRY(inspect_files());
    }
    return check_out(std::move(next));
  }

  /// Whether the files differ from the commit. Fails if that may be someone's work.
  Result<bool> inspect_files() {
    const Drift drift = TRY(find_drift(clone_, deadline_));
    if (!clone_.disposable && !drift.precious.empty()) {
      return refuse_folder(clone_, drift.precious + " is new or changed");
    }
    return drift.any;
  }

  /// Records the goal first, so that whoever comes after a kill can finish the job.
  Result<> check_out(Record goal) {
    progress_("Writing files");
    const Descriptor tree_lock = TRY(clone_.lock_tree(Locking::exclusive, deadline_));
    record_ = std::move(goal);
    record_.complete = false;
    TRY(clone_.write_record(record_));
    TRY(point_head_at(clone_, record_.commit));
    TRY(git({"read-tree", "--reset", "-u", record_.commit}, &tree_lock));
    if (clone_.disposable) TRY(git({"clean", "-ffdxq"}, &tree_lock));
    record_.complete = true;
    return clone_.write_record(record_);
  }

  Result<bool> is_damaged() {
    const auto checked = git({"fsck", "--no-dangling", "--no-progress"});
    if (!checked && checked.error().fault != Fault::failed) return fail(checked.error());
    return !checked;
  }

  Result<> start_afresh() {
    const Descriptor tree_lock = TRY(clone_.lock_tree(Locking::exclusive, deadline_));
    record_ = {};
    TRY(clone_.write_record(record_));
    return discard_repository(clone_);
  }

  /// Local work always ends, so git may keep our locks if it outlives us. A fetch may not.
  Result<std::string> git(std::vector<std::string> arguments,
                          const Descriptor* tree_lock = nullptr) {
    git::Invocation invocation{.arguments = std::move(arguments), .locks = {lock_.get()}};
    if (tree_lock != nullptr) invocation.locks.push_back(tree_lock->get());
    return clone_.git.run(std::move(invocation), deadline_);
  }

  const Clone& clone_;
  Descriptor lock_;
  Record record_;
  const Deadline& deadline_;
  const Notify& progress_;
};

}  // namespace

Result<Record> update(const Clone& clone, const Deadline& deadline, const Notify& progress,
                      const Notify& warn) {
  if (!clone.disposable && clone.remote.is_local() && is_within(clone.root, clone.remote.url)) {
    return refuse_folder(clone, "it lies in the repository that GITHUB_REPO names");
  }
  Descriptor lock = TRY(clone.lock_for_update(deadline, progress));
  TRY(claim(clone, deadline, warn));
  Record record = TRY(clone.read_record());
  return Updater(clone, std::move(lock), std::move(record), deadline, progress).run();
}

}  // namespace hubward::checkout
