// What is new in one repository. Each function moves its place on, and leaves it in any state if it
// fails. The events have GitHub's own texts, and no repository yet.
#pragma once

#include "frontends/watch/reader.hpp"

namespace hubward::watch {

/// Nothing if GitHub has confirmed, at no cost, that all is as it was.
using Changes = std::optional<Events>;

/// Oldest first.
Result<Changes> changed_issues(Reader& reader, const github::Route& repository, IssueCursor& place);
Result<Changes> new_commits(Reader& reader, const github::Route& repository, CommitCursor& place);

}  // namespace hubward::watch
