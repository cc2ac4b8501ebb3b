// The `repo://` resources serve a repository's files by URI.
#pragma once

#include <stop_token>
#include <string_view>

#include "frontends/mcp_server/caller_session.hpp"

namespace hubward::mcp_server {

/// A resource is read by calling this tool, so resources are enabled exactly when it is.
inline constexpr std::string_view file_tool = "get_file_contents";

Json resource_templates(config::Translations& texts);

/// Returns the file's content, followed by any notes, such as that it was cut or redacted.
Result<Json> read_resource(const CallerSession& session, std::string_view uri,
                           std::stop_token cancellation);

}  // namespace hubward::mcp_server
