// Pagers for results that hold the bodies of issues and comments, each of up to 65,536 characters.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/api/reply.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

enum class Shorten : std::uint8_t { always, if_needed };

/// Shortens the bodies of the items at `list`, and then applies `pager` if there is one.
/// `read_tool` names the tool that returns a whole body.
api::Pager with_short_bodies(api::Pager pager, std::string_view list, std::string_view read_tool,
                             Shorten when = Shorten::always);

/// Pages through the body of one item, from the byte `offset`.
api::Pager body_pager(std::size_t offset);

/// Pages like `by_page`, but splits an item that is too long for one page by `body_offset`.
api::Pager bodies_pager(const PageArgs& paging, bool has_next, std::size_t offset);

}  // namespace hubward::tools::issues
