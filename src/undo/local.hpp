// Takes back a command that discarded work, or an earlier such undo.
#pragma once

#include "decide/journal.hpp"
#include "server/hub.hpp"
#include "undo/review.hpp"

namespace hubward::undo {

Result<Review> preview_local(const decide::Deed& deed, const server::Surroundings& surroundings,
                             const Deadline& deadline);

/// First saves what it is about to replace, as a deed of its own, whose id is `redo`.
Result<Review> take_back_local(const decide::Deed& deed, const std::string& redo,
                               const server::Surroundings& surroundings,
                               const decide::Journal& journal, const Deadline& deadline);

}  // namespace hubward::undo
