// What the alert and advisory tools share.
#pragma once

#include <string>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::alerts {

api::Binding<NumberedArgs> number(std::string_view name = "alertNumber");

/// Alerts count as private, since not everyone who can see their repository can see them.
template <std::derived_from<RepoArgs> Arguments>
Result<policy::Actions> prepare_read(Arguments& args, const api::Context& /*context*/) {
  return private_read(args.full_name());
}

/// The arguments for a list in which GitHub has a cursor for each page, but none for an item.
struct LinkPaging : PageArgs {
  std::string after;

  [[nodiscard]] github::Route at_cursor(const github::Route& route) const {
    return route.with("after", after).with("per_page", page_size());
  }
};

api::Binding<LinkPaging> after();

/// Pages by the Link header. If `list` is given, it holds the items, with `pageInfo` beside it.
api::Pager by_link(const LinkPaging& paging, const github::FetchedPage& page,
                   std::string_view list = {});

}  // namespace hubward::tools::alerts
