#include "undo/local/command_changes.hpp"

#include <algorithm>

#include "undo/local/git_state.hpp"

namespace hubward::undo::local {
namespace {

bool is_under_any(std::string_view path, const Strings& folders) {
  return std::ranges::any_of(folders, std::bind_front(is_under, path));
}

/// Changes made while another command runs belong to that command. Of the remaining changes to an
/// entry, the latest one counts.
Result<Changes> changes_between_commands(const RecordedCommand& command,
                                         const RecordedCommands& all, Store& store) {
  const Checkpoint latest = store.header().latest;
  Changes changes;
  Checkpoint cursor = command.start;
  const auto add_until = [&](Checkpoint next) -> Result<> {
    Changes later = TRY(store.changes(cursor, next));
    later.merge(changes);
    changes = std::move(later);
    return {};
  };
  for (const RecordedCommand& other : all) {
    if (other.runs_in_background || other.microseconds <= command.microseconds) continue;
    TRY(add_until(other.start));
    cursor = std::max(cursor, last_checkpoint_of(other, all, latest));
  }
  TRY(add_until(latest));
  return changes;
}

}  // namespace

bool has_omitted_parent(std::string_view path, const Values& omitted) {
  while (!(path = parent_of(path)).empty()) {
    if (omitted.contains(path)) return true;
  }
  return false;
}

Result<CommandChanges> CommandChanges::of(const RecordedCommand& command, Store& store) {
  const RecordedCommands all = command.end != 0 ? RecordedCommands() : TRY(store.commands().list());
  const Checkpoint last = last_checkpoint_of(command, all, store.header().latest);
  CommandChanges result{.has_end = command.end != 0};
  result.changes = TRY(command.runs_in_background ? changes_between_commands(command, all, store)
                                                  : store.changes(command.start, last));
  result.head = TRY(store.value_at(result.has_end ? last : command.start, head_key()));
  result.old_refs = TRY(store.values_at(command.start, Area::ref));
  result.old_commit = commit_of(TRY(store.value_at(command.start, head_key())), result.old_refs);
  for (const Area area : {Area::operation_ref, Area::git_file}) {
    for (const auto& [name, value] : TRY(store.values_at(command.start, area))) {
      result.was_in_operation |= marks_operation({area, name});
    }
  }
  const Values omitted_before = TRY(store.values_at(command.start, Area::file));
  const Values omitted_after = TRY(store.values_at(last, Area::file));

  // A file below an omitted folder only appears to have been created or deleted.
  std::erase_if(result.changes, [&](const auto& each) {
    const auto& [key, change] = each;
    return key.area == Area::file && change.before.empty() &&
           has_omitted_parent(key.name, omitted_before) && !is_under_any(key.name, command.forced);
  });
  for (auto& [key, change] : result.changes) {
    const bool is_unscanned =
        key.area == Area::file && change.after == "" && has_omitted_parent(key.name, omitted_after);
    const bool has_grown = key.area == Area::file && File::from(change.before).has_content() &&
                           File::from(change.after.value_or("")).is_unsaved();
    if (!result.has_end || is_unscanned || has_grown) change.after.reset();
  }
  for (const auto& [path, value] : omitted_before) {
    // Everything that the command names below this path has been saved.
    const bool is_covered =
        !command.is_open_ended && std::ranges::any_of(command.forced, [&](const std::string& one) {
          return is_under(one, path);
        });
    const bool may_have_changed =
        command.is_open_ended || result.changes.contains({Area::file, path});
    if (File::from(value).is_unsaved() && may_have_changed && !is_covered)
      result.unsaved.emplace(path, value);
  }
  return result;
}

bool CommandChanges::has_lost_repository() const {
  const auto found = changes.find(head_key());
  return found != changes.end() && found->second.after == "";
}

bool CommandChanges::has_created_repository() const {
  const auto found = changes.find(head_key());
  return found != changes.end() && found->second.before.empty();
}

Strings CommandChanges::paths() const {
  Strings paths;
  for (const auto& [key, change] : changes) {
    if (key.area != Area::file) continue;
    if (File::from(change.before).has_content() ||
        File::from(change.after.value_or("")).has_content()) {
      paths.push_back(key.name);
    }
  }
  return paths;
}

void CommandChanges::filter_paths(const Strings& chosen) {
  std::erase_if(changes, [&](const auto& each) {
    return each.first.area > Area::index || !is_under_any(each.first.name, chosen);
  });
  std::erase_if(unsaved, [&](const auto& each) { return !is_under_any(each.first, chosen); });
}

}  // namespace hubward::undo::local
