// What `setup` and `uninstall` share: showing a change, asking for it, and reporting on it.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::cli {

using SetupContext = std::function<Result<std::vector<setup::Outcome>>(setup::Mode)>;

/// `--host`, `--yes`, `--dry-run` and `--json`, and then `own`.
std::vector<Option> rewiring_options(Option own);

/// Those that `--host` names, each once.
Result<std::vector<const setup::Agent*>> named_hosts(const ParsedArgs& args);

/// Whether the person at the terminal is to be asked.
bool asks_first(App& app);
bool agrees(App& app, std::string_view question);

/// It changes nothing without a flag or a person that says so. The work is planned anew after the
/// answer, since a running host may have written its files meanwhile.
Result<Exit> rewire(App& app, const SetupContext& work, std::string_view when_done);

}  // namespace hubward::cli
