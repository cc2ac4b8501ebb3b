// These functions find what is new in one repository. Each advances its cursor, which is unusable
// after a failure. The events have GitHub's raw texts, and no repository yet.
#pragma once

#include "frontends/watch/reader.hpp"

namespace hubward::watch {

/// The value is nullopt if GitHub has confirmed, at no cost in quota, that nothing changed.
using Changes = std::optional<Events>;

/// Returns the events oldest first.
Result<Changes> changed_issues(PageReader& reader, const github::Route& repository,
                               IssueCursor& cursor);
Result<Changes> new_commits(PageReader& reader, const github::Route& repository,
                            CommitCursor& cursor);
/// Finds failed checks and new reviews on the open pull requests of the user `login`.
Result<Changes> own_pull_events(PageReader& reader, const github::Route& repository,
                                std::string_view login, OwnPullsCursor& cursor);

}  // namespace hubward::watch
