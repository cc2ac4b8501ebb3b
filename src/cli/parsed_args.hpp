#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/load.hpp"

namespace hubward::cli {

struct ParsedArgs {
  std::map<std::string_view, std::vector<std::string>> given;
  std::vector<config::FlagValue> settings;

  [[nodiscard]] bool has(std::string_view option) const { return given.contains(option); }
  [[nodiscard]] std::vector<std::string> values(std::string_view option) const {
    return has(option) ? given.at(option) : std::vector<std::string>();
  }
  /// Returns the option's last value, or `fallback` if it was not given.
  [[nodiscard]] std::string value(std::string_view option, std::string_view fallback = {}) const {
    return has(option) ? given.at(option).back() : std::string(fallback);
  }
};

}  // namespace hubward::cli
