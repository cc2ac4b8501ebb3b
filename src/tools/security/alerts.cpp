#include "tools/security/alerts.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/paging.hpp"

namespace hubward::tools::alerts {

api::Binding<NumberedArgs> number(std::string_view name) {
  return api::required(name, &NumberedArgs::number, "", positive_int);
}

api::Binding<LinkPaging> after() {
  return api::optional("after", &LinkPaging::after, "The cursor that the last page gave");
}

api::Pager by_link(const LinkPaging& paging, const github::FetchedPage& page,
                   std::string_view list) {
  return [after = paging.after, next = cursor_in(page.next_link, "after"), list](
             const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page shown{whole};
    Json& items = list.empty() ? shown.data : shown.data[list];
    if (!items.is_array()) items = Json::array();
    const std::size_t total = items.size();
    const bool is_cut = api::truncate_to_fit(items, budget);
    Json info = {{"hasNextPage", is_cut || !next.empty()}, {"hasPreviousPage", !after.empty()}};
    if (is_cut) {
      // The cursor would skip the items that were dropped.
      shown.notes.push_back(
          fmt::format("Only {0} of these {1} fit. Repeat the call with perPage={0} to get a cursor "
                      "for the rest.",
                      items.size(), pluralize(total, "item")));
    } else if (!next.empty()) {
      shown.note_next("There is a next page", {{"after", next}});
      info["nextCursor"] = next;
    }
    if (!list.empty()) shown.data["pageInfo"] = std::move(info);
    return shown;
  };
}

}  // namespace hubward::tools::alerts
