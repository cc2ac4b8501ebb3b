#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/folders.hpp"
#include "base/config/settings.hpp"
#include "base/environment.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// The format of config.toml. A file may state it as `version`; one that does not has version 1.
inline constexpr std::int64_t settings_format = 1;

struct GivenFlag {
  const Setting* setting = nullptr;
  std::string value;
};

/// Applies the text of a settings file. Keys may be in any letter case, with `-` for `_`. One that
/// is unknown is an error, so that a slip never leaves a default in force unnoticed.
Result<> apply_file(Settings& settings, std::string_view text, std::string_view file);

struct LenientLoad {
  Settings settings;
  std::vector<Error> problems;
};

/// For the guard, which has to work whatever is broken: applies all that is sound. A setting with
/// choices takes its sternest if a fault may have cost it its value; if one may have cost a list of
/// repositories an entry, all are denied. `folders` may be incomplete.
LenientLoad load_settings_leniently(const Folders& folders, const Environment& environment,
                                    const std::vector<GivenFlag>& flags = {});

/// A flag beats a variable, which beats the user's file, which beats the administrator's; but none
/// lowers the floor that the last one sets. Any fault is an error.
Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<GivenFlag>& flags = {});

}  // namespace hubward::config
