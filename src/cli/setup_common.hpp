// `setup` and `uninstall` share these functions to preview, confirm and report a change.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::cli {

using SetupContext = std::function<Result<std::vector<setup::Outcome>>(setup::Mode)>;

/// Returns `--host`, `--yes`, `--dry-run` and `--json`, followed by `extra`.
std::vector<Option> rewiring_options(Option own);

/// Returns the agents that `--host` names, without duplicates.
Result<std::vector<const setup::Agent*>> named_hosts(const ParsedArgs& args);

bool asks_first(App& app);
bool agrees(App& app, std::string_view question);

/// Changes nothing unless a flag or the user confirms it. The action is planned again after the
/// answer, since a running agent may have written its files meanwhile.
Result<Exit> rewire(App& app, const SetupContext& work, std::string_view when_done);

}  // namespace hubward::cli
