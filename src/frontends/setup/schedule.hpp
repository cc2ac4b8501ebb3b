// The watch's one entry in the user's crontab. Every other line stays as it is.
#pragma once

#include <optional>

#include "frontends/setup/context.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::setup {

/// Where a scheduled run's reports go.
Path reports_file(const config::Folders& folders);

/// Gives the names of the variables that are set here, and were left out as secret.
Result<Words> schedule(std::string_view cron, const Context& context);

/// Returns whether there was an entry.
Result<bool> unschedule(const Environment& environment, const config::Folders& folders,
                        const Deadline& deadline);

/// For uninstall, which leaves the crontab alone unless `schedule` has been there.
std::optional<Outcome> take_back_schedule(const Environment& environment,
                                          const config::Folders& folders, const Deadline& deadline,
                                          Mode mode);

}  // namespace hubward::setup
