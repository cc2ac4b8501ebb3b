// One look at every repository that is watched.
#pragma once

#include "frontends/watch/context.hpp"
#include "frontends/watch/watch_state.hpp"

namespace hubward::watch {

/// From a name in lower case to when the plugin for Agent Zero last looked at it.
using ImportedCursors = std::map<std::string, store::Time>;

struct Findings {
  std::size_t repositories = 0;
  Events changes;
  Events errors;
  /// Those of the errors that the run before did not have.
  Events new_errors;
  std::vector<std::string> baselined;
};

/// Those that the stored state and the settings name, each once.
Result<std::vector<std::string>> watched_names(const WatchState& watch_state,
                                               const config::Settings& settings,
                                               const github::Host& host);

/// Moves on the places of the repositories that could be read. Saves nothing.
Result<Findings> poll(WatchState& watch_state, const Context& context,
                      const ImportedCursors& stamps, const Deadline& deadline);

}  // namespace hubward::watch
