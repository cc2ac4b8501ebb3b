#include "undo/local/local_undo.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>

#include "undo/local/checkout_undo.hpp"

namespace hubward::undo::local {
namespace {

/// The undos are sorted by root, so that a checkout is restored before those nested in it.
using Undos = std::list<CheckoutUndo>;

Result<> add_recorded(Undos& undos, const std::string& id, StoreFolder& stores,
                      const Deadline& deadline) {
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
  return {};
}

Result<> add_snapshot(Undos& undos, const JournalEntry& journal_entry, StoreFolder& stores,
                      const Deadline& deadline) {
  const Path folder = stores.folders().snapshots_folder();
  const std::vector<v1::Part> restored =
      journal_entry.undoes.empty()
          ? std::vector<v1::Part>()
          : v1::read_snapshot(folder / journal_entry.undoes).value_or(std::vector<v1::Part>());
  for (const v1::Part& part : TRY(v1::read_snapshot(folder / journal_entry.id))) {
    if (std::ranges::count(undos, place_of(part.checkout), &CheckoutUndo::place) > 0) continue;
    CheckoutUndo& undo =
        undos.emplace_back(stores, TRY(stores.open_for(part.checkout, deadline)), deadline);
    TRY(undo.load(part, folder / journal_entry.id));
    for (const v1::Part& other : restored) {
      if (other.checkout.own == part.checkout.own)
        TRY(undo.load_result(other, folder / journal_entry.undoes));
    }
  }
  return {};
}

Result<Preview> plan_all(Undos& undos, const std::string& id, const UndoOptions& choice,
                         std::size_t diff_lines) {
  if (undos.empty()) {
    return fail(ErrorKind::not_found,
                fmt::format("what was saved for {} is not on this machine", id),
                "It may have been deleted to make room for newer checkpoints.");
  }
  undos.sort([](const CheckoutUndo& one, const CheckoutUndo& other) {
    return one.place() < other.place();
  });
  for (const Path& path : choice.paths) {
    if (std::ranges::any_of(undos, [&](const CheckoutUndo& undo) { return undo.concerns(path); }))
      continue;
    return fail(ErrorKind::usage, fmt::format("the command has not changed {}", path.native()),
                "Without paths, the undo shows all that it has changed.");
  }
  for (auto undo = undos.begin(); undo != undos.end();) {
    undo = TRY(undo->plan(id, choice)) ? std::next(undo) : undos.erase(undo);
  }
  Preview review;
  for (CheckoutUndo& undo : undos) {
    const bool is_first = &undo == &undos.front();
    TRY(undo.describe(review, is_first ? "" : fmt::format("in {}: ", undo.place().native()),
                      diff_lines));
  }
  return review;
}

}  // namespace

std::vector<JournalEntry> LocalUndo::snapshots(std::string_view start) const {
  std::vector<JournalEntry> journal_entries;
  const Path folder = stores_.folders().snapshots_folder();
  for (const std::string& id : list_folder(folder).value_or(Words())) {
    std::error_code missing;
    const auto written = std::filesystem::last_write_time(folder / id / "manifest", missing);
    if (missing || !id.starts_with(start)) continue;
    if (std::optional<JournalEntry> journal_entry = journal_.find(id).value_or(std::nullopt)) {
      journal_entries.push_back(*std::move(journal_entry));
    } else if (const auto parts = v1::read_snapshot(folder / id)) {
      // The journal has been lost.
      journal_entries.push_back(
          {.id = id,
           .time = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
               std::chrono::file_clock::to_sys(written)),
           .caller = {.name = "unknown"},
           .subject = "a command that discarded work",
           .place = place_of(parts->front().checkout)});
    }
  }
  return journal_entries;
}

std::vector<JournalEntry> LocalUndo::collect(
    const std::function<Result<RecordedCommands>(Store&)>& select, std::string_view start,
    const Deadline& deadline) {
  std::map<std::string, JournalEntry> journal_entries;
  for (const Path& folder : stores_.list()) {
    const Result<> added = [&]() -> Result<> {
      const std::unique_ptr<Store> store = TRY(stores_.open(folder, deadline));
      for (const RecordedCommand& command : TRY(select(*store))) {
        const JournalEntry journal_entry =
            command.as_journal_entry(place_of(store->header().checkout));
        JournalEntry& known =
            journal_entries.try_emplace(journal_entry.id, journal_entry).first->second;
        known.place = std::min(known.place, journal_entry.place);
      }
      return {};
    }();
    if (!added && added.error().fault != ErrorKind::not_found) warn_(added.error().text());
  }
  std::vector<JournalEntry> all = snapshots(start);
  for (auto& [id, journal_entry] : journal_entries) all.push_back(std::move(journal_entry));
  return all;
}

std::vector<JournalEntry> LocalUndo::list(const Deadline& deadline) {
  const auto that_changed = [&](Store& store) -> Result<RecordedCommands> {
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
  return collect(that_changed, "", deadline);
}

std::vector<JournalEntry> LocalUndo::find(std::string_view start, const Deadline& deadline) {
  return collect([start](Store& store) { return store.commands().starting_with(start); }, start,
                 deadline);
}

Result<Preview> LocalUndo::preview(const JournalEntry& journal_entry, const UndoOptions& choice,
                                   const Deadline& deadline) {
  Undos undos;
  TRY(is_snapshot(journal_entry.id) ? add_snapshot(undos, journal_entry, stores_, deadline)
                                    : add_recorded(undos, journal_entry.id, stores_, deadline));
  return plan_all(undos, journal_entry.id, choice, choice.diff_lines);
}

Result<Preview> LocalUndo::undo_entry(const JournalEntry& journal_entry, const UndoOptions& choice,
                                      const JournalEntry& undoing, const Deadline& deadline) {
  const Descriptor no_eviction = TRY(stores_.lock_for_eviction(Locking::shared, deadline));
  Undos undos;
  TRY(is_snapshot(journal_entry.id) ? add_snapshot(undos, journal_entry, stores_, deadline)
                                    : add_recorded(undos, journal_entry.id, stores_, deadline));
  Preview review = TRY(plan_all(undos, journal_entry.id, choice, 0));
  if (!review.conflicts.empty()) return review;

  RecordedCommand command = RecordedCommand::from(undoing);
  command.is_partial_undo = !choice.paths.empty();
  for (CheckoutUndo& undo : undos) {
    if (const Result<> done = undo.carry_out(command); !done) {
      Error error = done.error();
      const bool has_begun = error.fault == ErrorKind::uncertain || !review.redo.empty();
      error.cause.insert(
          0, has_begun ? "the undo stopped part of the way: " : "nothing was changed: ");
      return fail(std::move(error));
    }
    if (!undo.planned().steps.empty()) review.redo = undoing.id;
  }
  undos.clear();
  if (choice.paths.empty() && !review.restores_nothing())
    TRY(mark_as_undone(journal_entry.id, deadline));
  return review;
}

bool LocalUndo::is_snapshot(const std::string& id) const {
  return is_present(stores_.folders().snapshots_folder() / id / "manifest");
}

/// Undoing an undo makes the original command active again, and so on down the chain.
Result<> LocalUndo::mark_as_undone(std::string id, const Deadline& deadline) {
  for (bool is_undone = true; !id.empty(); is_undone = !is_undone) {
    std::string undoes;
    for (JournalEntry& journal_entry : snapshots(id)) {
      journal_entry.is_undone = is_undone;
      TRY(journal_.keep(journal_entry));
      undoes = journal_entry.undoes;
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
