#pragma once

#include "tools/api/tool.hpp"

namespace hubward::mcp_server {

/// Returns an unlisted tool that completes a variable of a `repo://` URI, so that its reads pass
/// through the tool runner. The tool takes the known variables, the name of the open one as
/// `completing`, and its prefix as `typed`. It returns MCP's `{values, hasMore}`.
api::Tool completion_tool();

}  // namespace hubward::mcp_server
