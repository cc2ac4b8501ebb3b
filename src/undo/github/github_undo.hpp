// Takes back a write to GitHub.
#pragma once

#include "base/redactor.hpp"
#include "protocols/github/api.hpp"
#include "undo/github/resource_kind.hpp"
#include "undo/journal/journal.hpp"
#include "undo/journal/preview.hpp"

namespace hubward::undo {

/// Only reads. It lists the changes even where there are conflicts.
Result<Preview> preview_github_undo(const JournalEntry& journal_entry, const github::Api& github,
                                    const Redactor& redactor);

/// Looks for conflicts afresh, and writes only if there is none. After a failure it can be
/// repeated.
Result<Preview> undo_on_github(const JournalEntry& journal_entry, const github::Api& github,
                               const Redactor& redactor);

}  // namespace hubward::undo
