// Carries out a plan. Each step either happens or does not, and none destroys what a later one
// needs. So whatever stops it, planning again finishes the undo.
#pragma once

#include "undo/local/plan.hpp"

namespace hubward::undo::local {

/// Brings back a lost repository if the plan needs it, and all objects that the plan refers to.
/// After a failure, the checkout is as it was.
Result<> prepare_repository(const Plan& plan, Store& store, Repository& repository,
                            Contents& contents, const Environment& environment,
                            const Deadline& deadline);

/// The files of the work tree, or those in git's folder.
Result<> restore_files(const Plan& plan, Area area, const Path& root, Contents& contents);

/// The index, refs, settings and stashes.
Result<> restore_git_state(const Plan& plan, Store& store, Repository& repository);

}  // namespace hubward::undo::local
