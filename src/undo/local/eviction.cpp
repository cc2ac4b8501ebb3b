#include "undo/local/eviction.hpp"

#include <algorithm>
#include <ranges>

#include "undo/local/history.hpp"

namespace hubward::undo::local {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

std::size_t bytes_in(const Path& folder) {
  std::size_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (const std::uintmax_t size = entry->file_size(error); !error) bytes += size;
  }
  return bytes;
}

/// Returns the time since the last write. A missing path has the maximum age.
fs::file_time_type::duration age_of(const Path& path) {
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(path, missing);
  return missing ? fs::file_time_type::duration::max() : fs::file_time_type::clock::now() - written;
}

fs::file_time_type::duration idle_time_of(const Path& store) {
  return age_of(is_present(store / "pending") ? store / "pending" : store);
}

/// The blobs of one store that are still needed, grouped by what needs them.
struct NeededBlobs {
  StringSet of_latest_state;
  StringSet of_commands;
  StringSet of_undos;

  static Result<NeededBlobs> of(Store& store) {
    NeededBlobs needed;
    for (const Listing& listing : *TRY(store.files()) | std::views::values) {
      for (const CachedFile& item : listing) {
        if (!item.is_in_git) needed.of_latest_state.insert(item.file.id);
      }
    }
    for (const Area area : {Area::git_file, Area::setting, Area::stashes}) {
      for (const std::string& value : *TRY(store.values(area)) | std::views::values) {
        needed.of_latest_state.insert(File::from(value).id);
      }
    }
    const History history = TRY(History::of(store));
    for (const SavedObjects& saved : history.saved) {
      (saved.series == history.series ? needed.of_latest_state : needed.of_commands)
          .insert(saved.blob);
    }
    const RecordedCommands commands = TRY(store.commands().list());
    for (const RecordedCommand& command : commands) {
      StringSet& ids =
          command.undoes.empty() && !command.is_undone ? needed.of_commands : needed.of_undos;
      const Checkpoint last = last_checkpoint_of(command, commands, store.header().latest);
      for (const auto& [key, change] : TRY(store.changes(command.start, last))) {
        if (!has_file_values(key.area)) continue;
        ids.insert({File::from(change.before).id, File::from(change.after.value_or("")).id});
      }
    }
    return needed;
  }

  [[nodiscard]] bool has(const std::string& id) const {
    return of_latest_state.contains(id) || of_commands.contains(id) || of_undos.contains(id);
  }
};

/// Call it in `Store::update`.
Result<> remove_blobs(Store& store, const StringSet& ids) {
  const NeededBlobs needed = TRY(NeededBlobs::of(store));
  TRY(store.blobs().remove(ids));
  store.header().has_lost_copies |= std::ranges::any_of(
      ids, [&](const std::string& id) { return needed.of_latest_state.contains(id); });
  History history = TRY(History::of(store));
  const auto is_removed = [&](const SavedObjects& saved) { return ids.contains(saved.blob); };
  if (std::erase_if(history.saved, is_removed) == 0) return {};
  history.tips.clear();
  store.header().is_history_current = false;
  return history.save_in(store);
}

/// Forgets the commands from before `oldest`, and all that only they needed.
Result<> expire(Store& store, std::int64_t oldest) {
  Checkpoint first_needed = store.header().latest;
  for (const RecordedCommand& command : TRY(store.commands().list())) {
    if (command.microseconds / 1'000'000 < oldest) {
      TRY(store.commands().remove(command.id));
    } else {
      first_needed = std::min(first_needed, command.start);
    }
  }
  TRY(store.prune_before(first_needed));

  // A pack builds on the earlier ones of its series, so only a whole series can go.
  History history = TRY(History::of(store));
  if (first_needed >= history.series && store.header().is_history_current) {
    std::erase_if(history.saved, [&](const auto& saved) { return saved.series < history.series; });
  }
  if (history.began < oldest && !history.saved.empty() && !history.tips.empty()) {
    history.tips.clear();
    store.header().is_history_current = false;
  }
  TRY(history.save_in(store));

  const NeededBlobs needed = TRY(NeededBlobs::of(store));
  StringSet unneeded;
  for (StoredBlob& blob : TRY(store.blobs().list())) {
    if (!needed.has(blob.id)) unneeded.insert(std::move(blob.id));
  }
  return store.blobs().remove(unneeded);
}

bool is_expiry_due(const StoreFolder& stores) {
  const auto interval =
      std::min<Duration>(stores.settings().undo_lifetime / 4, std::chrono::hours(6));
  return age_of(stores.path() / "expired") > interval;
}

class Evictor {
 public:
  Evictor(StoreFolder& stores, const Strings& in_use, const Deadline& deadline)
      : stores_(stores), in_use_(in_use), deadline_(deadline) {}

  Result<> remove_expired() {
    const Duration lifetime = stores_.settings().undo_lifetime;
    const Path snapshots = stores_.folders().snapshots_folder();
    for (const std::string& id : list_folder(snapshots).value_or(Strings())) {
      if (age_of(snapshots / id) > lifetime) TRY(remove_tree(snapshots / id));
    }
    for (const Path& folder : stores_.list()) {
      TRY(deadline_.check());
      bool is_needed = age_of(folder) <= lifetime;
      if (const std::unique_ptr<Store> store = open(folder)) {
        TRY(store->update([&] { return expire(*store, oldest_kept()); }));
        is_needed = !TRY(store->commands().list()).empty();
      }
      if (!is_needed && !is_in_use(folder) && idle_time_of(folder) > lifetime)
        TRY(remove_store(folder));
    }
    return {};
  }

  Result<> free_space() {
    std::vector<EvictionCandidate> candidates;
    for (const Path& folder : stores_.list()) TRY(add_candidates(folder, candidates));
    std::ranges::sort(candidates, {}, [](const EvictionCandidate& candidate) {
      return std::tuple(candidate.blob.priority, candidate.blob.time,
                        SIZE_MAX - candidate.blob.size);
    });
    // Copies share chunks, so their sizes only tell the most that can be freed.
    for (std::span<const EvictionCandidate> rest = candidates; excess() > 0 && !rest.empty();) {
      TRY(deadline_.check());
      const std::size_t wanted = excess();
      std::map<Path, StringSet> chosen;
      for (std::size_t bytes = 0; bytes < wanted && !rest.empty(); rest = rest.subspan(1)) {
        bytes += rest.front().blob.size;
        chosen[rest.front().folder].insert(rest.front().blob.id);
      }
      for (const auto& [folder, ids] : chosen) TRY(remove(folder, ids));
    }
    return {};
  }

 private:
  /// A candidate with no blob id stands for a whole store.
  struct EvictionCandidate {
    Path folder;
    StoredBlob blob;
  };

  /// The excess includes a margin, so that the next command need not evict again.
  [[nodiscard]] std::size_t excess() const {
    const std::size_t bytes = bytes_in(stores_.path());
    return bytes - std::min(bytes, stores_.capacity() / 8 * 7);
  }

  /// Returns a time in Unix seconds.
  [[nodiscard]] std::int64_t oldest_kept() const {
    return unix_time() - std::chrono::ceil<seconds>(stores_.settings().undo_lifetime).count();
  }

  [[nodiscard]] bool is_in_use(const Path& folder) const {
    return std::ranges::count(in_use_, folder.filename().native()) > 0;
  }

  /// Returns null if the store is busy or damaged, or has an unfinished undo.
  std::unique_ptr<Store> open(const Path& folder) {
    Result<std::unique_ptr<Store>> store = stores_.open(folder, deadline_.capped_at(Duration(50)));
    if (!store || (*store)->commands().has_unfinished_undo(oldest_kept()) != false) return nullptr;
    return *std::move(store);
  }

  static Result<> remove_store(const Path& folder) {
    const Result<Descriptor> lock = lock_folder(folder, LockMode::exclusive, Deadline(Duration(0)));
    return lock ? remove_tree(folder) : Result<>();
  }

  Result<> add_candidates(const Path& folder, std::vector<EvictionCandidate>& candidates) {
    TRY(deadline_.check());
    const std::unique_ptr<Store> store = open(folder);
    if (!store) return {};
    const NeededBlobs needed = TRY(NeededBlobs::of(*store));
    // Without a command to undo, a store only has copies of files that are still there.
    const bool has_commands = TRY(store->commands().has_unreported(store->header().latest)) ||
                              !TRY(store->commands().list()).empty();
    if (!has_commands && !is_in_use(folder) && idle_time_of(folder) > std::chrono::hours(1)) {
      candidates.push_back({folder, {.priority = Priority::redo, .size = bytes_in(folder)}});
      return {};
    }
    for (StoredBlob& blob : TRY(store->blobs().list())) {
      const bool is_latest = needed.of_latest_state.contains(blob.id);
      if (is_latest && is_in_use(folder)) continue;
      if (!needed.has(blob.id)) {
        blob = {.id = blob.id, .priority = Priority::build_product, .size = blob.size};
      } else if (!is_latest && !needed.of_commands.contains(blob.id)) {
        blob.priority = std::min(blob.priority, Priority::redo);
      }
      candidates.push_back({folder, std::move(blob)});
    }
    return {};
  }

  Result<> remove(const Path& folder, const StringSet& ids) {
    if (ids.contains("")) return remove_store(folder);
    const std::unique_ptr<Store> store = open(folder);
    if (!store) return {};
    return store->update([&] { return remove_blobs(*store, ids); });
  }

  StoreFolder& stores_;
  const Strings& in_use_;
  const Deadline& deadline_;
};

}  // namespace

Eviction eviction_due(const StoreFolder& stores, const Strings& in_use) {
  // Only a store that has been written to can have filled the folder.
  const Path measured = stores.path() / "measured";
  const bool has_grown = std::ranges::any_of(in_use, [&](const std::string& name) {
    std::error_code missing;
    return fs::last_write_time(Store::file_in(stores.path() / name), missing) >=
           fs::last_write_time(measured, missing);
  });
  const bool is_full = has_grown && bytes_in(stores.path()) > stores.capacity();
  if (has_grown && !is_full) std::ignore = overwrite_file(measured, "\n");
  if (!is_full && !is_expiry_due(stores)) return Eviction::none;

  constexpr std::size_t max_quick_bytes = 32_MiB;
  std::size_t bytes = 0;
  for (const Path& folder : stores.list()) {
    std::error_code missing;
    if (const std::uintmax_t size = fs::file_size(Store::file_in(folder), missing); !missing)
      bytes += size;
  }
  return bytes <= max_quick_bytes ? Eviction::quick : Eviction::slow;
}

Result<> evict(StoreFolder& stores, const Strings& in_use, const Deadline& deadline) {
  const Result<Descriptor> lock =
      stores.lock_for_eviction(LockMode::exclusive, Deadline(Duration(0)));
  if (!lock) return {};

  Evictor evictor(stores, in_use, deadline);
  Result<> done;
  if (bytes_in(stores.path()) > stores.capacity()) done = evictor.free_space();
  if (done && is_expiry_due(stores)) {
    TRY(overwrite_file(stores.path() / "expired", "\n"));
    done = evictor.remove_expired();
  }
  return done || done.error().interrupted() ? Result<>() : done;
}

}  // namespace hubward::undo::local
