// Applies a plan. Each step is atomic, and none destroys what a later step needs, so an interrupted
// undo can always be finished by planning again.
#pragma once

#include "undo/local/plan.hpp"

namespace hubward::undo::local {

/// Recreates a lost repository if the plan needs it, and restores all objects that the plan refers
/// to. A failure leaves the checkout unchanged.
Result<> prepare_repository(const Plan& plan, Store& store, Repository& repository,
                            Contents& contents, const Environment& environment,
                            const Deadline& deadline);

/// Restores the files of the work tree or of git's folder, depending on `area`.
Result<> restore_files(const Plan& plan, Area area, const Path& root, Contents& contents);

/// Restores the index, refs, settings and stashes.
Result<> restore_git_state(const Plan& plan, Store& store, Repository& repository);

}  // namespace hubward::undo::local
