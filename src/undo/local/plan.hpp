// What it takes to undo a command in one checkout, given how things stand now.
#pragma once

#include <map>
#include <string>

#include "undo/local/command_changes.hpp"
#include "undo/local/contents.hpp"

namespace hubward::undo::local {

struct Step {
  std::string from;
  std::string to;
  /// `to` also has a change that was made since the command.
  bool is_merged = false;
  /// It replaces a change that was made since.
  bool overwrites = false;
};

struct Plan {
  std::map<Key, Step> steps;
  /// Sentences. With any of these, nothing is done.
  Words conflicts;
  /// Sentences on what is not taken back.
  Words remains;

  /// Null if there is none.
  [[nodiscard]] const Step* step_for(const Key& key) const {
    const auto found = steps.find(key);
    return found == steps.end() ? nullptr : &found->second;
  }
};

struct PlanOptions {
  /// The saved state wins over later changes.
  bool overwrites = false;
  /// The person has chosen the paths.
  bool has_chosen_paths = false;
  /// An earlier undo has stopped part of the way.
  bool resumes = false;
};

/// What the planning of refs and of files share. The store's latest checkpoint is the present
/// state.
struct PlanningState {
  const CommandChanges& command;
  PlanOptions options;
  Store& store;
  Repository& repository;
  Contents& contents;
  Plan plan;
  /// There are commits on HEAD that the undo leaves there.
  bool keeps_new_commits = false;

  /// What the command left, if that is known and still says anything.
  [[nodiscard]] const std::string* left_by_command(const Change& change) const;
  /// Takes the step if later changes may be overwritten. Otherwise `reason` is a conflict.
  void contest(const Key& key, Step step, std::string reason);
  /// The value that an entry has after the plan so far.
  [[nodiscard]] Result<std::string> planned(const Key& key) const;
  /// The commit that is checked out now, or after the plan so far.
  [[nodiscard]] Result<std::string> commit(bool is_planned) const;
};

Result<Plan> plan_undo(const CommandChanges& command, PlanOptions options, Store& store,
                       Repository& repository, Contents& contents);

/// HEAD, the refs, the stashes, the settings and an unfinished operation.
Result<> plan_git_state(PlanningState& planning);
/// The index and the work tree. It comes second, since files follow HEAD.
Result<> plan_files(PlanningState& planning);

/// The stashes of `present`, with those that went from `before` to `after` put back in their
/// places, and without those that came.
Stashes restored_stashes(const Stashes& before, const Stashes& after, const Stashes& present);

/// "the branch main", for a ref's name or for the value of HEAD.
std::string ref_in_words(std::string_view ref);

}  // namespace hubward::undo::local
