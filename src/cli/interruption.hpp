#pragma once

#include <stop_token>

namespace hubward::cli {

/// Turns SIGINT, SIGTERM and SIGHUP into a stop request, so that child processes are ended too. The
/// process is ended a second later or, if `graceful`, only by a second signal. Call this before any
/// thread starts.
std::stop_token watch_for_interruption(bool graceful = false);

}  // namespace hubward::cli
