// A plan in words, and a command's changes as a diff.
#pragma once

#include "undo/local/plan.hpp"

namespace hubward::undo::local {

/// Such as "restore src/main.c". Call it before the plan is carried out.
Result<Words> describe_steps(const Plan& plan, Store& store, Repository& repository);

/// What the command did to the files. It ends after the file that takes it past `most_lines`.
Result<std::string> diff_of(const CommandChanges& command, Store& store, Contents& contents,
                            std::size_t most_lines);

/// The first few, and then a line such as "and 12 more".
Words abridged_list(Words lines);

}  // namespace hubward::undo::local
