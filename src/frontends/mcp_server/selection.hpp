// The settings select tools by github-mcp-server's rules.
#pragma once

#include <string_view>
#include <vector>

#include "base/config/settings.hpp"
#include "base/deadline.hpp"
#include "tools/api/tool.hpp"

namespace hubward::mcp_server {

struct EnabledTools {
  std::vector<std::string_view> toolsets;
  /// Their results have the compact form.
  bool is_compact = false;
  /// These come from the toolsets or are named singly, less exclusions and, if read-only, writes.
  std::vector<api::Tool> tools;

  [[nodiscard]] bool has_toolset(std::string_view name) const;
  /// Returns null if the tool is not enabled.
  [[nodiscard]] const api::Tool* find(std::string_view name) const;
  /// Drops what `permitted` lacks, and returns the names of the dropped tools.
  std::vector<std::string_view> intersect(const EnabledTools& permitted);
};

/// Returns whether the settings name or exclude single tools. If so, later choices cannot add
/// feature flags, since those bring tools that do the same under other names.
bool picks_single_tools(const config::Settings& settings);

/// Fails only for a name in `--tools` that no server knows. Warns about anything else that is
/// requested but unavailable, and about what the managed settings leave out.
Result<EnabledTools> select_tools(const config::Settings& settings, const Notify& warn);

/// Returns why a tool of hubward or github-mcp-server is not enabled, or "" for any other name.
std::string why_not_enabled(std::string_view name, const config::Settings& settings);

}  // namespace hubward::mcp_server
