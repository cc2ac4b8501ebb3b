// The results that several toolsets share, with the official server's fields.
#pragma once

#include "tools/api/reply.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::shapes {

const api::Shape& user();
const api::Shape& reactions();
/// On an issue, or in a pull request's conversation.
const api::Shape& comment();
/// Who made a commit, as git has it.
const api::Shape& signature();

/// For `About::items`, where the result is one item that holds no prose.
inline std::vector<api::Items> no_prose() { return std::vector<api::Items>(1); }

/// What most writes return: the id, as a string, and the address of the page.
Json receipt(const Json& created);

}  // namespace hubward::tools::shapes
