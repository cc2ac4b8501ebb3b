// A notice tells the user that a request waits, on the desktop and through the watch's channels.
#pragma once

#include "frontends/watch/context.hpp"

namespace hubward::watch {

/// Tells the user of each new request, and returns once none is left. Only one process does so at a
/// time.
Result<> announce_requests(const Context& context, const std::vector<enforce::Storage>& storages,
                           const Deadline& deadline);

}  // namespace hubward::watch
