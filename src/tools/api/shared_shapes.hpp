// Several toolsets share these shapes, which have the same fields as github-mcp-server's.
#pragma once

#include "tools/api/reply.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::shapes {

const api::Shape& user();
const api::Shape& reactions();
/// Returns the shape of a comment on an issue, or in a pull request's conversation.
const api::Shape& comment();
/// Returns the shape of a git author, committer or tagger.
const api::Shape& signature();

/// Returns `ToolInfo::items` for a result that is one item without prose.
inline std::vector<api::ItemSpec> no_prose() { return std::vector<api::ItemSpec>(1); }

/// Returns the result of most writes: the id, as a string, and the web page's URL.
Json id_and_url(const Json& created);

}  // namespace hubward::tools::shapes
