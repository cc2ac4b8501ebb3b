#include "codesearch/clone/shared_clone.hpp"

#include "codesearch/clone/update.hpp"

namespace hubward::clone {
namespace {

constexpr std::chrono::hours first_update_timeout{1};
/// If an earlier commit is available, calls wait this long after start-up for a newer one.
constexpr std::chrono::seconds newer_commit_timeout{10};

}  // namespace

void SharedClone::start() {
  const std::scoped_lock lock(mutex_);
  if (first_update_.joinable()) return;
  updating_first_ = true;
  started_ = SteadyClock::now();
  first_update_ = std::jthread([this](const std::stop_token& stop) {
    const Result<Record> updated =
        pull(Deadline(first_update_timeout, stop), [this](std::string_view activity) {
          const std::scoped_lock activity_lock(mutex_);
          activity_ = activity;
        });
    if (!updated && !stop.stop_requested()) warn_(updated.error().text());
    const std::scoped_lock done_lock(mutex_);
    updating_first_ = false;
    first_update_ended_.notify_all();
  });
}

Result<Record> SharedClone::pull(const Deadline& deadline, const Notify& progress) {
  Result<Record> updated = update(clone_, deadline, progress, warn_);
  const std::scoped_lock lock(mutex_);
  if (updated) {
    last_failure_.reset();
  } else if (updated.error().kind != ErrorKind::cancelled) {
    last_failure_ = updated.error();
  }
  return updated;
}

Result<LockedTree> SharedClone::open(const Deadline& deadline, const Notify& progress) {
  start();
  TRY(await_first_update(deadline, progress));
  std::unique_lock lock(mutex_);
  const bool still_updating = updating_first_;
  const std::optional<Error> failure = last_failure_;
  lock.unlock();

  if (std::optional<LockedTree> locked = TRY(open_if_usable(deadline))) {
    if (failure || still_updating) {
      locked->caveats.push_back(
          "The clone may be out of date: " +
          (failure ? failure->text() : std::string("its update is still under way.")));
    }
    return *std::move(locked);
  }
  const auto no_clone = [](const Error& cause) {
    return fail(cause.kind, "there is no clone to read: " + cause.text(),
                "github_pull_latest tries again.");
  };
  // A checkout that broke off, as on a full disk, can be finished once the cause is gone.
  if (failure && !clone_.read_record().value_or(Record()).is_unfinished())
    return no_clone(*failure);
  // Or the clone was complete, but has since been deleted, damaged or half-written by a killed
  // process.
  if (const Result<Record> pulled = pull(deadline, progress); !pulled)
    return failure ? no_clone(pulled.error()) : fail(pulled.error());
  if (std::optional<LockedTree> repaired = TRY(open_if_usable(deadline)))
    return *std::move(repaired);
  return fail(ErrorKind::failed, "something else keeps changing the clone",
              "Give each repository its own GITHUB_CLONE_PATH.");
}

Result<> SharedClone::await_first_update(const Deadline& deadline, const Notify& progress) {
  std::unique_lock lock(mutex_);
  while (!first_update_ended_.wait_for(lock, Deadline::poll_interval,
                                       [this] { return !updating_first_; })) {
    const std::string status = "Preparing the clone: " + activity_;
    const bool waited_enough = SteadyClock::now() - started_ > newer_commit_timeout;
    lock.unlock();
    if (waited_enough && is_usable(clone_.read_record().value_or(Record()))) return {};
    if (Result<> in_time = deadline.check(); !in_time) {
      in_time.error().next_step = "The repository is still being cloned; call again in a while.";
      return in_time;
    }
    progress(status);
    lock.lock();
  }
  return {};
}

bool SharedClone::is_usable(const Record& record) const {
  return record.complete && (clone_.disposable || record.source == clone_.remote.url);
}

Result<std::optional<LockedTree>> SharedClone::open_if_usable(const Deadline& deadline) {
  if (!clone_.is_ours()) return std::optional<LockedTree>();
  Result<Descriptor> locked = clone_.lock_tree(LockMode::shared, deadline);
  if (!locked && locked.error().kind == ErrorKind::not_found) return std::optional<LockedTree>();
  Descriptor lock = TRY(std::move(locked));
  const Record record = TRY(clone_.read_record());
  if (!is_usable(record)) return std::optional<LockedTree>();
  Result<std::shared_ptr<const Tree>> tree = tree_of(record.commit, deadline);
  if (!tree && tree.error().kind == ErrorKind::failed) return std::optional<LockedTree>();
  return std::optional<LockedTree>(std::in_place, clone_.root, TRY(std::move(tree)),
                                   std::move(lock));
}

Result<std::shared_ptr<const Tree>> SharedClone::tree_of(const std::string& commit,
                                                         const Deadline& deadline) {
  if (const std::scoped_lock lock(mutex_); tree_commit_ == commit) return tree_;
  const std::string listing = TRY(clone_.git.run({{"ls-tree", "-r", "-z", commit}}, deadline));
  auto tree = std::make_shared<const Tree>(Tree::parse(listing));
  const std::scoped_lock lock(mutex_);
  if (std::exchange(tree_commit_, commit) != commit) tree_ = std::move(tree);
  return tree_;
}

}  // namespace hubward::clone
