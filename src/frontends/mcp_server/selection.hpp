// Which tools the settings select, by github-mcp-server's rules.
#pragma once

#include <string_view>
#include <vector>

#include "base/config/settings.hpp"
#include "base/deadline.hpp"
#include "tools/api/tool.hpp"

namespace hubward::server {

struct EnabledTools {
  std::vector<std::string_view> toolsets;
  /// Those of the toolsets and those named singly, less what is excluded or, if read-only, writes.
  std::vector<api::Tool> tools;

  [[nodiscard]] bool has_toolset(std::string_view name) const;
  /// Null if it is not on offer.
  [[nodiscard]] const api::Tool* find(std::string_view name) const;
  /// Gives the names of the tools that it has dropped.
  std::vector<std::string_view> keep_within(const EnabledTools& permitted);
};

/// Whoever chooses after such settings gets no further feature flags: those bring tools that do the
/// same under other names.
bool picks_single_tools(const config::Settings& settings);

/// Fails only for a name in `--tools` that no server knows. Whatever else is asked for and cannot
/// be had gets a warning; so does what the administrator's choice of tools leaves out.
Result<EnabledTools> select_tools(const config::Settings& settings, const Notify& warn);

/// Why a tool that exists, here or in github-mcp-server, is not on offer; otherwise "".
std::string why_not_offered(std::string_view name, const config::Settings& settings);

}  // namespace hubward::server
