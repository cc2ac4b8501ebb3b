// Plans the undo of a command in one checkout, starting from the current state.
#pragma once

#include <map>
#include <ranges>
#include <string>

#include "undo/local/command_changes.hpp"
#include "undo/local/contents.hpp"

namespace hubward::undo::local {

struct Step {
  std::string from;
  std::string to;
  /// `to` includes a change that was made after the command.
  bool is_merged = false;
  /// The step overwrites a change that was made after the command.
  bool overwrites = false;
};

struct Plan {
  std::map<Key, Step> steps;
  /// Each conflict is a sentence. Any conflict stops the whole undo.
  Strings conflicts;
  /// Each caveat is a sentence about something that is not undone.
  Strings caveats;

  /// Returns null if the plan does not change the entry.
  [[nodiscard]] const Step* step_for(const Key& key) const {
    const auto found = steps.find(key);
    return found == steps.end() ? nullptr : &found->second;
  }
  [[nodiscard]] auto steps_in(Area area) const {
    return steps | std::views::filter([area](const auto& each) { return each.first.area == area; });
  }
};

struct PlanOptions {
  /// The saved state overwrites later changes.
  bool overwrites = false;
  /// The user limited the undo to some paths.
  bool has_chosen_paths = false;
  /// An earlier attempt at this undo stopped partway.
  bool resumes = false;
};

/// The ref planner and the file planner share this. The latest checkpoint is the current state.
struct PlanningState {
  const CommandChanges& command;
  PlanOptions options;
  Store& store;
  Repository& repository;
  Contents& contents;
  Plan plan;
  /// HEAD has newer commits, which the undo leaves in place.
  bool keeps_new_commits = false;

  /// Returns the value that the command left, or null if that is unknown or no longer relevant.
  [[nodiscard]] const std::string* expected_value(const Change& change) const;
  /// Adds the step if later changes may be overwritten. Otherwise adds `reason` as a conflict.
  void overwrite_or_conflict(const Key& key, Step step, std::string reason);
  /// Returns the value that the entry has after the steps planned so far.
  [[nodiscard]] Result<std::string> planned_value(const Key& key) const;
  /// Returns the commit that is checked out now, or after the steps planned so far.
  [[nodiscard]] Result<std::string> commit(bool is_planned) const;
};

Result<Plan> plan_undo(const CommandChanges& command, PlanOptions options, Store& store,
                       Repository& repository, Contents& contents);

/// Plans HEAD, the refs, the stashes, the settings and any unfinished operation.
Result<> plan_git_state(PlanningState& planning);
/// Plans the index and the work tree. Call this second, because the files follow HEAD.
Result<> plan_files(PlanningState& planning);

/// Returns `present` with the change from `before` to `after` reversed: dropped stashes return to
/// their positions, and added stashes are removed.
Stashes restored_stashes(const Stashes& before, const Stashes& after, const Stashes& present);

/// Returns a phrase such as "the branch main" for a ref name or the value of HEAD.
std::string describe_ref(std::string_view ref);

}  // namespace hubward::undo::local
