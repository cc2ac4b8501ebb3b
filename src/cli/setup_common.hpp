// `setup` and `uninstall` share these functions to preview, confirm and report a change.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "frontends/setup/agents.hpp"
#include "frontends/setup/outcome.hpp"

namespace hubward::cli {

using SetupAction = std::function<Result<std::vector<setup::Outcome>>(setup::Mode)>;

/// Returns `--host`, `--yes`, `--dry-run` and `--json`, followed by `extra`.
std::vector<Option> setup_options(Option extra);

/// Returns the agents that `--host` names, without duplicates.
Result<std::vector<const setup::Agent*>> named_agents(const ParsedArgs& args);

bool should_prompt(App& app);
bool confirm(App& app, std::string_view question);

/// Changes nothing unless a flag or the user confirms it. The action is planned again after the
/// answer, since a running agent may have written its files meanwhile.
Result<Exit> preview_and_apply(App& app, const SetupAction& action, std::string_view done_message);

}  // namespace hubward::cli
