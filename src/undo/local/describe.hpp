// Formats a plan as text, and a command's changes as a diff.
#pragma once

#include "undo/local/plan.hpp"

namespace hubward::undo::local {

/// Returns lines such as "restore src/main.c". Call this before the plan is applied.
Result<Strings> describe_steps(const Plan& plan, Store& store, Repository& repository);

/// Diffs the command's file changes, and stops after the file that exceeds `max_lines`.
Result<std::string> diff_of(const CommandChanges& command, Store& store, Contents& contents,
                            std::size_t max_lines);

/// Keeps the first few lines, and replaces the rest with a line such as "and 12 more".
Strings truncate_list(Strings lines);

}  // namespace hubward::undo::local
