// `config` and `rules` change the settings file through this function.
#pragma once

#include "cli/app.hpp"

namespace hubward::cli {

/// Sets a key, or removes it for null; with `--repository`, in that table. Logs the change, and
/// tells the user.
Result<> change_setting(App& app, std::vector<std::string> key, const Json& value);

}  // namespace hubward::cli
