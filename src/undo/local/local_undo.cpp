#include "undo/local/local_undo.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>

#include "undo/local/checkout_undo.hpp"

namespace hubward::undo::local {
namespace {

/// The undos are sorted by root, so that a checkout is restored before those nested in it.
using Undos = std::list<CheckoutUndo>;

Result<Undos> load_recorded(const std::string& id, StoreFolder& stores, const Deadline& deadline) {
  Undos undos;
  std::vector<Path> folders = stores.list();
  // Everybody who holds several locks takes them in this order.
  std::ranges::sort(folders);
  for (const Path& folder : folders) {
    Result<std::unique_ptr<Store>> store = stores.open(folder, deadline);
    TRY(deadline.check());
    const auto command =
        store ? (*store)->commands().find(id).value_or(std::nullopt) : std::nullopt;
    if (command) TRY(undos.emplace_back(stores, *std::move(store), deadline).load(*command));
  }
  return undos;
}

Result<Undos> load_undos(const JournalEntry& entry, StoreFolder& stores, const Deadline& deadline) {
  const Path folder = stores.folders().snapshots_folder();
  if (!is_present(folder / entry.id / "manifest")) return load_recorded(entry.id, stores, deadline);

  // The command has a version 1 snapshot.
  std::vector<v1::WorktreeSnapshot> restored;
  if (!entry.undoes.empty()) restored = v1::read_snapshot(folder / entry.undoes).value_or(restored);
  Undos undos;
  for (const v1::WorktreeSnapshot& part : TRY(v1::read_snapshot(folder / entry.id))) {
    if (std::ranges::count(undos, root_of(part.checkout), &CheckoutUndo::root) > 0) continue;
    CheckoutUndo& undo =
        undos.emplace_back(stores, TRY(stores.open_for(part.checkout, deadline)), deadline);
    TRY(undo.load(part, folder / entry.id));
    for (const v1::WorktreeSnapshot& other : restored) {
      if (other.checkout.git_dir == part.checkout.git_dir)
        TRY(undo.load_undo_result(other, folder / entry.undoes));
    }
  }
  return undos;
}

Result<Preview> plan_all(Undos& undos, const std::string& id, const UndoOptions& options,
                         std::size_t diff_lines) {
  if (undos.empty()) {
    return fail(ErrorKind::not_found,
                fmt::format("what was saved for {} is not on this machine", id),
                "It may have been deleted to make room for newer checkpoints.");
  }
  undos.sort(
      [](const CheckoutUndo& one, const CheckoutUndo& other) { return one.root() < other.root(); });
  for (const Path& path : options.paths) {
    if (std::ranges::any_of(undos, [&](const CheckoutUndo& undo) { return undo.affects(path); }))
      continue;
    return fail(ErrorKind::usage, fmt::format("the command has not changed {}", path.native()),
                "Without paths, the undo shows all that it has changed.");
  }
  for (auto undo = undos.begin(); undo != undos.end();) {
    undo = TRY(undo->plan(id, options)) ? std::next(undo) : undos.erase(undo);
  }
  Preview result;
  for (CheckoutUndo& undo : undos) {
    const bool is_first = &undo == &undos.front();
    TRY(undo.describe(result, is_first ? "" : fmt::format("in {}: ", undo.root().native()),
                      diff_lines));
  }
  return result;
}

}  // namespace

std::vector<JournalEntry> LocalUndo::snapshots(std::string_view prefix) const {
  std::vector<JournalEntry> entries;
  const Path folder = stores_.folders().snapshots_folder();
  for (const std::string& id : list_folder(folder).value_or(Strings())) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(folder / id / "manifest", missing);
    if (missing || !id.starts_with(prefix)) continue;
    if (std::optional<JournalEntry> entry = journal_.find(id).value_or(std::nullopt)) {
      entries.push_back(*std::move(entry));
    } else if (const auto parts = v1::read_snapshot(folder / id)) {
      // The journal has been lost.
      entries.push_back({.id = id,
                         .time = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
                             std::chrono::file_clock::to_sys(written)),
                         .caller = {.name = "unknown"},
                         .subject = "a command that discarded work",
                         .location = root_of(parts->front().checkout)});
    }
  }
  return entries;
}

std::vector<JournalEntry> LocalUndo::collect(
    const std::function<Result<RecordedCommands>(Store&)>& select, std::string_view prefix,
    const Deadline& deadline) {
  std::map<std::string, JournalEntry> entries;
  for (const Path& folder : stores_.list()) {
    const Result<> added = [&]() -> Result<> {
      const std::unique_ptr<Store> store = TRY(stores_.open(folder, deadline));
      for (const RecordedCommand& command : TRY(select(*store))) {
        const JournalEntry entry = command.as_journal_entry(root_of(store->header().checkout));
        JournalEntry& known = entries.try_emplace(entry.id, entry).first->second;
        known.location = std::min(known.location, entry.location);
      }
      return {};
    }();
    if (!added && added.error().kind != ErrorKind::not_found) warn_(added.error().text());
  }
  std::vector<JournalEntry> all = snapshots(prefix);
  for (auto& [id, entry] : entries) all.push_back(std::move(entry));
  return all;
}

std::vector<JournalEntry> LocalUndo::list(const Deadline& deadline) {
  const auto select_changed = [&](Store& store) -> Result<RecordedCommands> {
    if (TRY(store.commands().has_unreported(store.header().latest))) {
      Repository repository = stores_.repository_of(store, deadline);
      TRY(stores_.take_checkpoint(store, repository, {}, deadline));
    }
    RecordedCommands commands = TRY(store.commands().list());
    const RecordedCommands all = commands;
    std::erase_if(commands, [&](const RecordedCommand& command) {
      if (command.end != 0 || command.is_undone) return false;
      return last_checkpoint_of(command, all, store.header().latest) == command.start ||
             may_have_changed(command, stores_, store, deadline) == false;
    });
    return commands;
  };
  return collect(select_changed, "", deadline);
}

std::vector<JournalEntry> LocalUndo::find(std::string_view prefix, const Deadline& deadline) {
  return collect([prefix](Store& store) { return store.commands().find_by_prefix(prefix); }, prefix,
                 deadline);
}

Result<Preview> LocalUndo::preview(const JournalEntry& entry, const UndoOptions& options,
                                   const Deadline& deadline) {
  Undos undos = TRY(load_undos(entry, stores_, deadline));
  return plan_all(undos, entry.id, options, options.diff_lines);
}

Result<Preview> LocalUndo::undo_entry(const JournalEntry& entry, const UndoOptions& options,
                                      const JournalEntry& new_entry, const Deadline& deadline) {
  const Descriptor no_eviction = TRY(stores_.lock_for_eviction(LockMode::shared, deadline));
  Undos undos = TRY(load_undos(entry, stores_, deadline));
  Preview result = TRY(plan_all(undos, entry.id, options, 0));
  if (!result.conflicts.empty()) return result;

  RecordedCommand command = RecordedCommand::from(new_entry);
  command.is_partial_undo = !options.paths.empty();
  for (CheckoutUndo& undo : undos) {
    if (const Result<> done = undo.apply(command); !done) {
      Error error = done.error();
      const bool has_begun = error.kind == ErrorKind::uncertain || !result.redo_id.empty();
      error.cause.insert(
          0, has_begun ? "the undo stopped part of the way: " : "nothing was changed: ");
      return fail(std::move(error));
    }
    if (undo.has_steps()) result.redo_id = new_entry.id;
  }
  undos.clear();
  if (options.paths.empty() && !result.restores_nothing()) TRY(mark_as_undone(entry.id, deadline));
  return result;
}

/// Undoing an undo makes the original command active again, and so on down the chain.
Result<> LocalUndo::mark_as_undone(std::string id, const Deadline& deadline) {
  for (bool is_undone = true; !id.empty(); is_undone = !is_undone) {
    std::string undoes;
    for (JournalEntry& entry : snapshots(id)) {
      entry.is_undone = is_undone;
      TRY(journal_.put(entry));
      undoes = entry.undoes;
    }
    for (const Path& folder : stores_.list()) {
      const Result<std::unique_ptr<Store>> store = stores_.open(folder, deadline);
      auto command = store ? (*store)->commands().find(id).value_or(std::nullopt) : std::nullopt;
      if (!command) continue;
      command->is_undone = is_undone;
      TRY((*store)->commands().update(*command));
      if (!command->is_partial_undo) undoes = command->undoes;
    }
    id = std::move(undoes);
  }
  return {};
}

}  // namespace hubward::undo::local
