#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// This is the format of config.toml. A file may state it as `version`, which defaults to 1.
inline constexpr std::int64_t settings_format = 1;

struct FlagValue {
  const Setting* setting = nullptr;
  std::string value;
};

/// Applies the text of a settings file. Keys may be in any letter case, with `-` for `_`. An
/// unknown key is an error, so that a typo never silently leaves a default in force.
Result<> apply_file(Settings& settings, std::string_view text, std::string_view file);

struct LenientLoad {
  Settings settings;
  std::vector<Error> errors;
  /// Each setting that the user has set has the line, variable or flag that set it last.
  std::map<const Setting*, std::string> origins;
};

/// Applies whatever is valid, since the guard has to work with broken settings. A setting whose
/// value an error may have dropped takes its strictest choice. If an error may have dropped an
/// entry of a repository list, all repositories are denied. `folders` may be incomplete.
LenientLoad load_settings_leniently(const Folders& folders, const Environment& environment,
                                    const std::vector<FlagValue>& flags = {});

/// A flag overrides a variable, which overrides the user's file, which overrides the managed
/// settings; but none can loosen those. Any error fails the load.
Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<FlagValue>& flags = {});

}  // namespace hubward::config
