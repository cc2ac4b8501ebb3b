#include "tools/api/search.hpp"

#include "base/text.hpp"
#include "tools/api/paging.hpp"

namespace hubward::tools {

api::Binding<SearchArgs> query(std::string_view description) {
  return api::required("query", &SearchArgs::query, description, {.format = StringFormat::phrase});
}

api::Binding<SearchArgs> sort(std::vector<std::string_view> choices) {
  return api::optional("sort", &SearchArgs::sort, "", {.choices = std::move(choices)});
}

api::Binding<SearchArgs> order() {
  return api::optional("order", &SearchArgs::order, "", {.choices = {"asc", "desc"}});
}

bool has_qualifier(std::string_view query, std::string_view name) {
  const std::string wanted = lowered(name);
  for (bool is_quoted = false; !query.empty(); is_quoted = !is_quoted) {
    const std::string segment = lowered(take_until(query, '"'));
    for (std::string_view term : split(is_quoted ? "" : std::string_view(segment), ' ')) {
      term.remove_prefix(std::min(term.find_first_not_of('('), term.size()));
      if (consume_prefix(term, wanted) &&
          (contains(wanted, ':') ? term.empty() || term == ")" : term.starts_with(':'))) {
        return true;
      }
    }
  }
  return false;
}

Result<api::Reply> search_github(const api::Context& context, const github::Route& route,
                                 std::string_view terms, const SearchArgs& args,
                                 const api::Shape& match, std::string_view media) {
  const api::Shape page{"total_count", "incomplete_results", {"items=items/*", match}};
  const github::Route search =
      route.with("q", terms).with("sort", args.sort).with("order", args.order);
  github::FetchedPage found = TRY(context.github.fetch(args.paged(search), std::cref(page), media));
  const bool is_incomplete = member(found.body, "incomplete_results") == true;
  api::Reply reply{.data = std::move(found.body),
                   .pager = by_page(args, found.has_next(), "items")};
  if (is_incomplete) {
    reply.notes.emplace_back(
        "GitHub ran out of time, so matches may be missing. Narrow the query.");
  }
  return reply;
}

}  // namespace hubward::tools
