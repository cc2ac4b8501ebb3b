#pragma once

#include "tools/api/tool.hpp"

namespace hubward::server {

/// Completes a variable of a `repo://` address. It is a tool, though never listed, so that its
/// reads pass the tool runner. It takes the variables that are settled, the name of the open one as
/// `completing`, and its start as `typed`; it gives MCP's `{values, hasMore}`.
api::Tool completion_tool();

}  // namespace hubward::server
