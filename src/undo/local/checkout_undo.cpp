#include "undo/local/checkout_undo.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "undo/local/describe.hpp"
#include "undo/local/history.hpp"
#include "undo/local/recorder.hpp"
#include "undo/local/restore.hpp"

namespace hubward::undo::local {
namespace {

Result<RecordedCommands> unfinished_undos_of(const std::string& id, Store& store) {
  RecordedCommands undos = TRY(store.commands().list());
  std::erase_if(undos,
                [&](const RecordedCommand& one) { return one.undoes != id || one.end != 0; });
  return undos;
}

}  // namespace

Result<> CheckoutUndo::take_checkpoint(const Strings& forced) {
  return stores_.take_checkpoint(*store_, repository_, forced, deadline_);
}

Result<> CheckoutUndo::load(const RecordedCommand& command) {
  if (command.end == 0) TRY(take_checkpoint(command.forced));
  command_ = TRY(CommandChanges::of(command, *store_));
  return {};
}

Result<> CheckoutUndo::load(const v1::WorktreeSnapshot& part, const Path& snapshot) {
  TRY(take_checkpoint({}));
  return store_->update([&]() -> Result<> {
    command_ = TRY(v1::import_snapshot(part, snapshot, *store_, repository_));
    return {};
  });
}

Result<> CheckoutUndo::load_undo_result(const v1::WorktreeSnapshot& part, const Path& snapshot) {
  CommandChanges undo = std::exchange(command_, {});
  TRY(load(part, snapshot));
  for (auto& [key, change] : undo.changes) {
    const auto restored = command_.changes.find(key);
    const bool is_comparable = key.area != Area::file || restored == command_.changes.end() ||
                               File::from(restored->second.before).kind != File::Kind::from_index;
    if (restored != command_.changes.end() && is_comparable) change.after = restored->second.before;
  }
  command_ = std::move(undo);
  return {};
}

bool CheckoutUndo::affects(const Path& path) const {
  const std::optional<std::string> inside = relative_to(root(), path);
  if (!inside) return relative_to(path, root()).has_value();
  CommandChanges narrowed = command_;
  narrowed.filter_paths({*inside});
  return !narrowed.changes.empty() || !narrowed.unsaved.empty();
}

Result<> CheckoutUndo::plan_unchecked() {
  for (const auto& [key, change] : command_.changes) {
    const bool is_omitted =
        key.area == Area::file && (File::from(change.before).is_omitted() ||
                                   File::from(change.after.value_or("")).is_omitted());
    const bool is_unattributable =
        !change.after &&
        (change.before.empty() || (key.area != Area::file && !TRY(store_->value_of(key)).empty()));
    if (is_omitted || is_unattributable || is_auxiliary(key)) continue;
    plan_.steps[key] = {change.after.value_or(""), change.before};
  }
  return {};
}

Result<bool> CheckoutUndo::plan(const std::string& id, const UndoOptions& options) {
  if (options.follows_other_undos) {
    TRY(plan_unchecked());
    return true;
  }
  if (!options.paths.empty()) {
    Strings chosen;
    for (const Path& path : options.paths) {
      if (relative_to(path, root())) chosen.emplace_back();
      if (auto inside = relative_to(root(), path)) chosen.push_back(*std::move(inside));
    }
    command_.filter_paths(chosen);
    if (command_.changes.empty() && command_.unsaved.empty()) return false;
  }
  TRY(take_checkpoint(command_.paths()));
  const PlanOptions plan_options{options.overwrites, !options.paths.empty(),
                                 !TRY(unfinished_undos_of(id, *store_)).empty()};
  TRY(store_->update([&]() -> Result<> {
    plan_ = TRY(plan_undo(command_, plan_options, *store_, repository_, contents_));
    return {};
  }));
  return true;
}

Result<> CheckoutUndo::describe(Preview& preview, std::string_view prefix, std::size_t diff_lines) {
  const auto add = [prefix](Strings& lines, const Strings& more) {
    for (const std::string& line : more) lines.push_back(fmt::format("{}{}", prefix, line));
  };
  add(preview.changes, TRY(describe_steps(plan_, *store_, repository_)));
  add(preview.conflicts, truncate_list(plan_.conflicts));
  add(preview.caveats, truncate_list(plan_.caveats));
  if (diff_lines > 0) preview.diff += TRY(diff_of(command_, *store_, contents_, diff_lines));
  return {};
}

Result<> CheckoutUndo::apply(RecordedCommand undo_command) {
  for (RecordedCommand& earlier : TRY(unfinished_undos_of(undo_command.undoes, *store_))) {
    TRY(close_command(*store_, std::move(earlier)));
  }
  if (plan_.steps.empty()) return {};
  // The undo may take commits off a branch, and its own undo needs them.
  if (!store_->header().is_history_current && repository_.exists()) {
    std::ignore = update_history(*store_, repository_, stores_.checkpoint_budget(), false);
  }
  undo_command.start = store_->header().latest;
  undo_command.forced = command_.paths();
  TRY(store_->commands().persist_pending(undo_command.start));
  TRY(store_->commands().update(undo_command));

  const git::GitFolder& checkout = repository_.checkout();
  if (Result<> prepared = prepare_repository(plan_, *store_, repository_, contents_,
                                             stores_.environment(), deadline_);
      !prepared) {
    TRY(store_->commands().remove(undo_command.id));
    return prepared;
  }
  const Result<> done = [&]() -> Result<> {
    TRY(restore_files(plan_, Area::file, checkout.top, contents_));
    TRY(restore_files(plan_, Area::git_file, checkout.git_dir, contents_));
    TRY(restore_git_state(plan_, *store_, repository_));
    return take_checkpoint(undo_command.forced);
  }();
  if (!done) {
    return fail(ErrorKind::uncertain, done.error().cause,
                "Nothing is lost. Fix the cause, and run the same undo again: it resumes where it "
                "stopped.");
  }
  TRY(close_command(*store_, std::move(undo_command)));
  return {};
}

Result<bool> may_have_changed(const RecordedCommand& command, StoreFolder& stores, Store& store,
                              const Deadline& deadline) {
  const CommandChanges changed = TRY(CommandChanges::of(command, store));
  const bool moves_refs = std::ranges::any_of(changed.changes, [](const auto& each) {
    return each.first.area == Area::head || each.first.area == Area::ref;
  });
  if (moves_refs) {
    // Only a plan can distinguish the command's work from commits that were made afterwards.
    Repository repository = stores.repository_of(store, deadline);
    Contents contents(stores, store, repository, deadline);
    const Result<Plan> plan = plan_undo(changed, {}, store, repository, contents);
    return !plan || !plan->steps.empty() || !plan->conflicts.empty();
  }
  for (const auto& [key, change] : changed.changes) {
    const std::string now = TRY(store.value_of(key));
    if (now == change.before || is_auxiliary(key)) continue;
    if (key.area != Area::file) {
      if (!change.before.empty()) return true;
      continue;
    }
    const File before = File::from(change.before);
    const bool exists = is_present(store.header().checkout.top / key.name);
    const bool is_back =
        before.kind == File::Kind::absent && !TRY(store.value_of({Area::index, key.name})).empty();
    const bool is_recorded = !now.empty() && !File::from(now).is_omitted();
    if (is_back || (before.has_content() && is_recorded) ||
        (!exists && before.kind != File::Kind::absent && before.kind != File::Kind::rebuildable)) {
      return true;
    }
  }
  return false;
}

}  // namespace hubward::undo::local
