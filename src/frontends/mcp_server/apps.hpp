// MCP Apps are pages that a client shows for a call. Three are forms, in which the user reviews a
// write. A form's own call is judged like any other, since a model can send the same.
#pragma once

#include <optional>
#include <string_view>

#include "frontends/mcp_server/selection.hpp"
#include "protocols/mcp/service.hpp"

namespace hubward::mcp_server {

/// Returns the tool's `_meta`, or null.
Json app_meta(const api::Tool& tool);

Json app_resources(const EnabledTools& enabled);
/// Returns the resource's contents, if `uri` names the page of an enabled tool.
std::optional<Json> read_app(const EnabledTools& enabled, std::string_view uri);

/// A form adds this argument to its calls, whose results are then never compact.
inline constexpr std::string_view submitted_argument = "_ui_submitted";

/// Returns the result that leaves the call to the tool's form, if that is what should happen.
std::optional<mcp::ToolResult> defer_to_form(const api::Tool& tool, const mcp::ToolCall& call,
                                             const config::Settings& settings);

}  // namespace hubward::mcp_server
