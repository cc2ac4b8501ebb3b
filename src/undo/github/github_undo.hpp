// Undoes a write to GitHub.
#pragma once

#include "base/redactor.hpp"
#include "protocols/github/api.hpp"
#include "undo/github/resource_kind.hpp"
#include "undo/journal/journal.hpp"
#include "undo/journal/preview.hpp"

namespace hubward::undo {

/// Only reads from GitHub. The result lists the changes even if there are conflicts.
Result<Preview> preview_github_undo(const JournalEntry& entry, const github::Api& github,
                                    const Redactor& redactor, bool shows_diff);

/// Checks for conflicts again, and writes only if there are none. A failed undo can be repeated.
Result<Preview> undo_on_github(const JournalEntry& entry, const github::Api& github,
                               const Redactor& redactor);

}  // namespace hubward::undo
