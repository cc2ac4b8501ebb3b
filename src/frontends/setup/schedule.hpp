// These functions manage the watch's one entry in the user's crontab, and touch no other line.
#pragma once

#include <optional>

#include "frontends/setup/context.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

/// Returns the file to which scheduled runs append their reports.
Path reports_file(const config::Folders& folders);

/// Returns the names of the variables that are set, but were left out of the entry as secret.
Result<Strings> schedule(std::string_view cron, const Context& context);

/// Returns whether there was an entry.
Result<bool> unschedule(const Environment& environment, const config::Folders& folders,
                        const Deadline& deadline);

/// Removes the entry for uninstall, but leaves the crontab alone unless `schedule` changed it.
std::optional<Outcome> uninstall_schedule(const Environment& environment,
                                          const config::Folders& folders, const Deadline& deadline,
                                          Mode mode);

}  // namespace hubward::setup
