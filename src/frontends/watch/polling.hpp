// One look at every repository that is watched.
#pragma once

#include "frontends/watch/dependencies.hpp"
#include "frontends/watch/watch_state.hpp"

namespace hubward::watch {

/// From a name in lower case to when the plugin for Agent Zero last looked at it.
using Stamps = std::map<std::string, state::Time>;

struct Findings {
  std::size_t repositories = 0;
  Events changes;
  Events errors;
  /// Those of the errors that the run before did not have.
  Events new_errors;
  std::vector<std::string> baselined;
};

/// Those that the ledger and the settings name, each once.
Result<std::vector<std::string>> watched_names(const Ledger& ledger,
                                               const config::Settings& settings,
                                               const github::Host& host);

/// Moves on the places of the repositories that could be read. Saves nothing.
Result<Findings> poll(Ledger& ledger, const Means& means, const Stamps& stamps,
                      const Deadline& deadline);

}  // namespace hubward::watch
