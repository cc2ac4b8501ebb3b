#include "undo/local/recorder.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "undo/local/eviction.hpp"
#include "undo/local/history.hpp"
#include "undo/local/large_files.hpp"

namespace hubward::undo::local {
namespace {

/// A command waits at most this long for work that it does not depend on.
constexpr Duration worker_timeout{300};
constexpr Duration history_timeout{1000};

/// The process that completes a checkpoint holds this lock.
Result<Descriptor> lock_for_worker(const Path& folder) {
  return lock(TRY(open_file(folder / "worker", O_RDONLY | O_CREAT)), LockMode::exclusive,
              Deadline(Duration(0)));
}

bool has_worker(const Path& folder) {
  return is_present(folder / "worker") && !lock_for_worker(folder);
}

bool lies_within(const git::GitFolder& checkout, const std::vector<Path>& folders) {
  return std::ranges::all_of(
      std::array{root_of(checkout), checkout.git_dir, checkout.common_dir}, [&](const Path& path) {
        return std::ranges::any_of(folders, std::bind_front(is_within, path));
      });
}

/// git-lfs keeps the files of a commit apart from git's objects.
Result<> check_lfs_is_pushed(Repository& repository) {
  std::error_code missing;
  if (std::filesystem::is_empty(repository.checkout().common_dir / "lfs/objects", missing) ||
      missing || TRY(repository.git({"rev-list", "-1", "--all", "--not", "--remotes"})).empty()) {
    return {};
  }
  return fail(ErrorKind::failed, "it has unpushed commits, whose files in git-lfs are not saved");
}

/// Returns the files that the checkpoint `start` saved, and that still exist but are now omitted.
Result<Strings> files_over_limit(Store& store, Checkpoint start) {
  Strings paths;
  for (const auto& [key, change] : TRY(store.changes(start, store.header().latest))) {
    const File after = File::from(change.after.value_or(""));
    if (key.area == Area::file && File::from(change.before).has_content() &&
        (after.kind == File::Kind::too_large ||
         (after.kind == File::Kind::absent &&
          is_present(store.header().checkout.top / key.name)))) {
      paths.push_back(key.name);
    }
  }
  return paths;
}

/// Rebuildable folders and auxiliary entries are not the user's work.
bool is_worth_undoing(const Key& key, const Change& change) {
  const auto is_work = [&](std::string_view value) {
    return !value.empty() &&
           (key.area != Area::file || File::from(value).kind != File::Kind::rebuildable);
  };
  return !is_auxiliary(key) && (is_work(change.before) || is_work(change.after.value_or("")));
}

}  // namespace

Recording Recorder::begin(const JournalEntry& entry, const Footprint& footprint,
                          const Deadline& deadline) {
  Recording recording{{.id = entry.id}};
  if (footprint.has_unknown_folder) {
    recording.blocking_error = Error{.cause = "the command does not say in which folder git runs"};
  }
  AffectedCheckouts checkouts(footprint);
  while (const std::optional<AffectedCheckout> affected = checkouts.next()) {
    if (!only_within.empty() && !lies_within(affected->checkout, only_within)) continue;
    RecordedCommand command = RecordedCommand::from(entry);
    command.subject = stores_.secrets().mask(command.subject);
    command.runs_in_background = footprint.runs_in_background;
    command.is_open_ended = footprint.is_open_ended;
    const Path folder = stores_.folder_for(affected->checkout);
    SaveStatus status{.is_required = affected->needs_checkpoint()};
    const Result<> saved = save(*affected, std::move(command), status, deadline);
    if (status.is_recorded) recording.command.stores.push_back(folder.filename());
    for (const std::string& path : status.nested) {
      checkouts.add_nested(*affected, affected->checkout.top / path);
    }
    if (saved) continue;

    Error error = saved.error();
    if (error.kind == ErrorKind::timed_out) {
      continue_in_background(affected->checkout);
      error = {error.kind, "saving it takes too long", "Saving continues in the background."};
    }
    if (status.is_required) {
      recording.blocking_error = recording.blocking_error.value_or(error);
    } else if (!recording.warning) {
      recording.warning =
          Error{.cause = fmt::format("uncommitted work in {} is not saved for an undo: {}",
                                     root_of(affected->checkout).native(), error.cause),
                .next_step = error.next_step};
    }
  }
  return recording;
}

Result<> Recorder::save(const AffectedCheckout& affected, RecordedCommand command,
                        SaveStatus& status, const Deadline& deadline) {
  const bool is_worker_busy =
      !status.is_required && has_worker(stores_.folder_for(affected.checkout));
  const std::unique_ptr<Store> store = TRY(stores_.open_for(
      affected.checkout, is_worker_busy ? deadline.capped_at(worker_timeout) : deadline));
  Repository repository = stores_.repository_of(*store, deadline);
  TRY(stores_.take_checkpoint(*store, repository, {}, deadline));

  auto [needed, wanted] = TRY(large_files_lost_by(affected.discards, *store, repository));
  status.is_required |= !needed.empty();
  command.forced = needed;
  std::ranges::move(wanted, std::back_inserter(command.forced));
  command.start = store->header().latest;
  Result<> forced_saved;
  if (!command.forced.empty()) {
    forced_saved = stores_.take_checkpoint(*store, repository, command.forced, deadline);
    if (forced_saved) command.start = store->header().latest;
  }
  // The user may approve the command anyway, and can then restore whatever was saved.
  TRY(store->commands().add_pending(std::move(command)));
  status.is_recorded = true;
  last_recorded_ = affected.checkout;
  for (const auto& [path, value] : TRY(store->values_at(store->header().latest, Area::file))) {
    if (File::from(value).kind == File::Kind::checkout) status.nested.push_back(path);
  }
  TRY(forced_saved);
  TRY(check_saved(needed, *store, stores_.checkpoint_budget()));
  if (affected.loses_history()) return save_whole_history(*store, repository);
  save_new_history(*store, repository);
  return {};
}

/// The objects stay in the repository for now, so a failure here loses nothing yet.
void Recorder::save_new_history(Store& store, Repository& repository) {
  if (store.header().is_history_current || !repository.exists() || has_worker(store.folder()))
    return;
  Repository limited = repository.with_timeout(history_timeout);
  const Result<> saved = update_history(store, limited, stores_.checkpoint_budget(), false);
  if (!saved && saved.error().kind == ErrorKind::timed_out)
    continue_in_background(repository.checkout());
}

Result<> Recorder::save_whole_history(Store& store, Repository& repository) {
  if (!repository.exists()) return {};
  const std::size_t budget = stores_.checkpoint_budget();
  if (!store.header().is_history_current) TRY(update_history(store, repository, budget, false));
  if (store.header().is_history_too_large) {
    return fail(ErrorKind::failed,
                fmt::format("its unpushed commits do not fit in the {} that a checkpoint may take",
                            format_size(budget)),
                "The user can raise undo.snapshots_mib.");
  }
  TRY(check_lfs_is_pushed(repository));
  // With the pushed commits too, the undo needs no network.
  if (TRY(store.values(Area::remote_ref))->empty()) return {};
  Repository limited = repository.with_timeout(history_timeout);
  std::ignore = update_history(store, limited, budget, true);
  return {};
}

void Recorder::continue_in_background(const git::GitFolder& checkout) const {
  if (!start_worker_) return;
  if (const Result<Descriptor> lock = lock_for_worker(stores_.folder_for(checkout)))
    start_worker_(root_of(checkout), *lock);
}

Result<> Recorder::mark_running(const RunningCommand& command, const Deadline& deadline) {
  if (command.stores.empty()) return {};
  TRY(add_running(running_file(), command));
  const Eviction due = eviction_due(stores_, command.stores);
  if (due == Eviction::slow) continue_in_background(last_recorded_);
  return due == Eviction::quick ? evict(stores_, command.stores, deadline) : Result<>();
}

void Recorder::cancel(const RunningCommand& command, const Deadline& deadline) {
  for (const std::string& name : command.stores) {
    if (const auto store = stores_.open(stores_.path() / name, deadline)) {
      std::ignore = (*store)->commands().remove(command.id);
    }
  }
}

Result<std::optional<RunningCommand>> Recorder::end(std::string_view key, bool has_ended,
                                                    const Deadline& deadline) {
  std::optional<RunningCommand> running;
  if (stores_.path().is_absolute()) running = take_running(running_file(), key);
  if (!running) return running;
  bool has_changed = false;
  for (const std::string& name : running->stores) {
    has_changed |= TRY(end_in(stores_.path() / name, running->id, has_ended, deadline));
  }
  return has_changed ? running : std::nullopt;
}

Result<bool> Recorder::end_in(const Path& folder, const std::string& id, bool has_ended,
                              const Deadline& deadline) {
  if (!is_present(folder)) return false;
  const std::unique_ptr<Store> store = TRY(stores_.open(folder, deadline));
  std::optional<RecordedCommand> command = TRY(store->commands().find(id));
  if (!command) return false;
  if (command->runs_in_background || !has_ended) {
    command->runs_in_background = true;
    TRY(store->commands().update(*command));
    return true;
  }
  Repository repository = stores_.repository_of(*store, deadline);
  TRY(stores_.take_checkpoint(*store, repository, command->forced, deadline));
  // Save files that the command grew past a limit, to distinguish that from later changes.
  if (const Strings grown = TRY(files_over_limit(*store, command->start)); !grown.empty()) {
    std::ranges::copy(grown, std::back_inserter(command->forced));
    TRY(stores_.take_checkpoint(*store, repository, command->forced, deadline));
  }
  const bool is_kept = TRY(close_command(*store, *std::move(command)));
  save_new_history(*store, repository);
  return is_kept;
}

Result<bool> close_command(Store& store, RecordedCommand command) {
  command.end = store.header().latest;
  const bool is_kept = std::ranges::any_of(
      TRY(store.changes(command.start, command.end)),
      [](const auto& each) { return is_worth_undoing(each.first, each.second); });
  TRY(is_kept ? store.commands().update(command) : store.commands().remove(command.id));
  return is_kept;
}

Result<> complete_checkpoint(StoreFolder& stores, const git::GitFolder& checkout,
                             const Deadline& deadline) {
  std::unique_ptr<Store> store = TRY(stores.open_for(checkout, deadline));
  Repository repository = stores.repository_of(*store, deadline);
  TRY(stores.take_checkpoint(*store, repository, {}, deadline));
  const bool needs_history = !store->header().is_history_current && repository.exists();
  HistoryUpdate update = TRY(HistoryUpdate::plan(*store, false));
  store.reset();
  TRY(evict(stores, {stores.folder_for(checkout).filename()}, deadline));
  if (!needs_history) return {};
  TRY(update.pack(repository, stores.secrets(), stores.checkpoint_budget()));
  return update.save(*TRY(stores.open_for(checkout, deadline)));
}

}  // namespace hubward::undo::local
