// Pagers for results that hold the bodies of issues and comments, each of up to 65,536 characters.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/api/reply.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

enum class Shorten : std::uint8_t { always, if_need_be };

/// Cuts the bodies of the items at `list` to their first lines, before `pager`, if there is one,
/// cuts the list. `reader` names the tool that gives a whole body.
api::Pager with_short_bodies(api::Pager pager, std::string_view list, std::string_view reader,
                             Shorten when = Shorten::always);

/// For one item, whose body is shown from the byte `body_offset`.
api::Pager through_body(std::size_t offset);

/// Like `by_page`, but an item that is too long by itself is read in parts, with `body_offset`.
api::Pager through_bodies(const Paged& paging, bool has_next, std::size_t offset);

}  // namespace hubward::tools::issues
