#include "tools/common/searching.hpp"

#include "base/text.hpp"
#include "tools/common/paging.hpp"

namespace hubward::tools {

gate::Binding<Searching> query(std::string_view description) {
  return gate::required("query", &Searching::query, description, {.form = Form::phrase});
}

gate::Binding<Searching> sort(std::vector<std::string_view> choices) {
  return gate::optional("sort", &Searching::sort, "", {.choices = std::move(choices)});
}

gate::Binding<Searching> order() {
  return gate::optional("order", &Searching::order, "", {.choices = {"asc", "desc"}});
}

bool has_qualifier(std::string_view query, std::string_view name) {
  const std::string wanted = lowered(name);
  for (bool is_quoted = false; !query.empty(); is_quoted = !is_quoted) {
    const std::string stretch = lowered(take_until(query, '"'));
    for (std::string_view term : split(is_quoted ? "" : std::string_view(stretch), ' ')) {
      term.remove_prefix(std::min(term.find_first_not_of('('), term.size()));
      if (consume_prefix(term, wanted) &&
          (contains(wanted, ':') ? term.empty() || term == ")" : term.starts_with(':'))) {
        return true;
      }
    }
  }
  return false;
}

Result<gate::Reply> find_on_github(const gate::Context& context, const github::Route& route,
                                   std::string_view terms, const Searching& arguments,
                                   const gate::Shape& hit, std::string_view media) {
  const gate::Shape page{"total_count", "incomplete_results", {"items=items/*", hit}};
  const github::Route search =
      route.with("q", terms).with("sort", arguments.sort).with("order", arguments.order);
  github::Fetched found =
      TRY(context.github.fetch(arguments.paged(search), std::cref(page), media));
  const bool is_incomplete = member(found.body, "incomplete_results") == true;
  gate::Reply reply{.data = std::move(found.body),
                    .pager = by_page(arguments, found.has_next(), "items")};
  if (is_incomplete) {
    reply.notes.emplace_back("GitHub ran out of time, so hits may be missing. Narrow the query.");
  }
  return reply;
}

}  // namespace hubward::tools
