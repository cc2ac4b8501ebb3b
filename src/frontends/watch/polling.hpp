// A poll checks every watched repository once.
#pragma once

#include "frontends/watch/context.hpp"
#include "frontends/watch/watch_state.hpp"

namespace hubward::watch {

/// This maps a lower-case repository name to when the plugin for Agent Zero last checked it.
using ImportedCursors = std::map<std::string, store::Time>;

struct Findings {
  std::size_t repositories = 0;
  Events changes;
  Events errors;
  /// The previous run did not have these errors.
  Events new_errors;
  std::vector<std::string> baselined;
};

/// Returns the repositories that the stored state and the settings name, without duplicates.
Result<std::vector<std::string>> watched_names(const WatchState& state,
                                               const config::Settings& settings,
                                               const github::Host& host);

/// Advances the cursors of the repositories that could be read. Saves nothing.
Result<Findings> poll(WatchState& state, const Context& context, const ImportedCursors& imported,
                      const Deadline& deadline);

}  // namespace hubward::watch
