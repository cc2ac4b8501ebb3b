#include "codesearch/clone/update.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codesearch/clone/metadata.hpp"
#include "codesearch/clone/ownership.hpp"
#include "codesearch/clone/take_over.hpp"

namespace hubward::clone {
namespace {

constexpr std::size_t max_subject_length = 500;
constexpr std::size_t disk_block = 4_KiB;
constexpr std::string_view recovered_ref = "refs/hubward/recovered";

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
    if (!clone_.disposable && !record_.is_newly_adopted()) TRY(check_for_commits(clone_, record_));
    TRY(restore());
    // This needs no network. If it fails, the update to the newest commit is still attempted.
    if (record_.is_unfinished()) std::ignore = finish();

    progress_("Asking for the newest commit");
    const git::Head head = TRY(git::read_head(clone_.git, clone_.remote, deadline_));
    Result<> done = advance(head);
    if (!done && done.error().kind == ErrorKind::failed && TRY(is_damaged())) {
      TRY(reset_repository());
      done = advance(head);
    }
    TRY(std::move(done));
    return record_;
  }

 private:
  Result<> restore() {
    TRY(restore_metadata(clone_));
    record_.complete = record_.complete && is_present(clone_.git_folder() / "index");
    if (!record_.commit.empty()) return point_head_at(clone_, record_.commit);
    // If the record was lost, this is the best guess at where the files came from.
    const std::string fetched = read_git_file(clone_, fetched_ref);
    if (!record_.previous_commit.empty() || !git::is_object_id(fetched)) return {};
    record_.previous_commit = fetched;
    return clone_.write_record(record_);
  }

  Result<> finish() {
    if (!clone_.disposable && !record_.is_newly_adopted()) {
      TRY(verify_files({record_.commit, record_.previous_commit}));
    }
    return check_out(record_);
  }

  Result<> advance(const git::Head& head) {
    if (record_.complete && !TRY(has_drift()) && record_.commit == head.commit &&
        record_.branch == head.branch && record_.source == clone_.remote.url) {
      // Readers list the commit's trees, which nothing above has verified.
      TRY(git({"ls-tree", "-r", "-d", record_.commit}));
      return {};
    }

    progress_("Fetching " + head.commit.substr(0, 7));
    TRY(git::fetch(clone_.git, clone_.remote, head.source, fetched_ref, deadline_, progress_));
    const std::string described = TRY(git(
        {"log", "--max-count=1", "--format=%H%n%s", std::string(fetched_ref) + "^{commit}", "--"}));
    std::string_view lines = described;
    Record next{
        .source = clone_.remote.url, .branch = head.branch, .previous_commit = record_.commit};
    next.commit = take_line(lines);
    next.subject = abridged(take_line(lines), max_subject_length);
    if (clone_.size_limit) TRY(check_size(next.commit, *clone_.size_limit));

    if (!clone_.disposable && record_.complete) {
      // Check again, because someone may have edited a file during the fetch.
      TRY(has_drift());
    } else if (!clone_.disposable) {
      recover(record_.commit);
      recover(record_.previous_commit);
      TRY(verify_files({next.commit, record_.commit, record_.previous_commit}));
    }
    return switch_to(std::move(next));
  }

  /// A few kilobytes of objects can expand to terabytes of files, so the listing is streamed.
  Result<> check_size(const std::string& commit, std::size_t limit) {
    std::size_t size = 0;
    const auto add_up = [&](std::string& listing) {
      const std::size_t whole = listing.rfind('\0') + 1;
      for (std::string_view line : split(std::string_view(listing).substr(0, whole), '\0')) {
        const std::string_view bytes = split(take_until(line, '\t'), ' ').back();
        size += std::max(static_cast<std::size_t>(parse_integer(bytes).value_or(0)), disk_block);
      }
      listing.erase(0, whole);
      return size <= limit;
    };
    TRY(clone_.git.run(
        {.arguments = {"ls-tree", "-r", "-t", "-l", "-z", commit}, .on_output = add_up},
        deadline_));
    if (size > limit) return refuse_size(clone_.remote.url, limit);
    return {};
  }

  /// Puts the old files back if git cannot write the new: a name may be too long, or be `.git`.
  Result<> switch_to(Record next) {
    Record before = record_;
    before.previous_commit = next.commit;
    Result<> done = check_out(std::move(next));
    if (done || done.error().kind != ErrorKind::failed) return done;
    if (before.complete) std::ignore = check_out(std::move(before));
    done.error().cause.insert(0, "reset failed: ");
    return done;
  }

  /// Whether the commit is here, and is one that git can check out.
  bool has_commit(const std::string& id) {
    return !id.empty() && git({"read-tree", "--dry-run", id}).has_value();
  }

  /// Fetches a commit again that was lost to damage, if the remote still has it.
  void recover(const std::string& commit) {
    if (commit.empty() || has_commit(commit)) return;
    std::ignore =
        git::fetch(clone_.git, clone_.remote, commit, recovered_ref, deadline_, progress_);
  }

  /// Fails unless every file comes from the first of `commits`, or from another that is available.
  Result<> verify_files(std::vector<std::string> commits) {
    const auto is_missing = [this](const std::string& id) { return !has_commit(id); };
    commits.erase(std::remove_if(commits.begin() + 1, commits.end(), is_missing), commits.end());
    return check_files_come_from(clone_, commits, deadline_);
  }

  /// Whether the files differ from the commit. Fails if that may be someone's work.
  Result<bool> has_drift() {
    const Drift drift = TRY(find_drift(clone_, deadline_));
    if (!clone_.disposable && !drift.modified_file.empty()) {
      return refuse_folder(clone_, drift.modified_file + " is new or changed");
    }
    return drift.any;
  }

  /// Records the goal first, so that another process can finish the job if this one is killed.
  Result<> check_out(Record goal) {
    progress_("Writing files");
    const Descriptor tree_lock = TRY(clone_.lock_tree(LockMode::exclusive, deadline_));
    // An unfinished attempt leaves files that the index does not know.
    const bool needs_clean =
        clone_.disposable || (record_.is_unfinished() && !record_.is_newly_adopted());
    record_ = std::move(goal);
    record_.complete = false;
    TRY(clone_.write_record(record_));
    TRY(point_head_at(clone_, record_.commit));
    TRY(git({"read-tree", "--reset", "-u", record_.commit}, &tree_lock));
    if (needs_clean) TRY(git({"clean", "-ffdxq", "--exclude=/lost+found"}, &tree_lock));
    record_.complete = true;
    record_.previous_commit.clear();
    return clone_.write_record(record_);
  }

  Result<bool> is_damaged() {
    const auto checked = git({"fsck", "--no-dangling", "--no-progress"});
    if (!checked && checked.error().kind != ErrorKind::failed) return fail(checked.error());
    return !checked;
  }

  Result<> reset_repository() {
    const Descriptor tree_lock = TRY(clone_.lock_tree(LockMode::exclusive, deadline_));
    record_.complete = false;
    TRY(clone_.write_record(record_));
    return discard_repository(clone_);
  }

  /// Local commands always finish, so git may inherit our locks and outlive us. A fetch may not.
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
  TRY(take_over(clone, deadline, warn));
  Record record = TRY(clone.read_record());
  return Updater(clone, std::move(lock), std::move(record), deadline, progress).run();
}

}  // namespace hubward::clone
