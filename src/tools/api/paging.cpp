#include "tools/api/paging.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::tools {
namespace {

Json& list_in(Json& data, std::string_view list) {
  Json& found = list.empty() ? data : data[list];
  if (!found.is_array()) found = Json::array();
  return found;
}

std::string only_fits(std::size_t kept, std::size_t all) {
  return fmt::format("Only {} of these {} fit", kept, counted(all, "item"));
}

}  // namespace

api::Pager by_page(const Paged& paging, bool has_next, std::string_view list,
                   std::string_view size_name) {
  return [=](const Json& whole, std::size_t room) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const std::size_t all = items.size();
    if (!api::keep_what_fits(items, room)) {
      if (has_next) page.goes_on("There is a next page", {{"page", paging.page_number() + 1}});
      return page;
    }
    // The new page size must divide the number of items that earlier pages returned.
    const std::int64_t past = (paging.page_number() - 1) * paging.page_size();
    while (past % std::ssize(items) != 0) items.erase(items.size() - 1);
    page.goes_on(only_fits(items.size(), all),
                 {{"page", past / std::ssize(items) + 2}, {size_name, items.size()}});
    return page;
  };
}

api::Pager by_cursor(std::vector<std::string> cursors, std::string_view list) {
  return [cursors = std::move(cursors), list](const Json& whole,
                                              std::size_t room) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const bool is_cut = api::keep_what_fits(items, room);
    const std::size_t kept = items.size();
    Json& info = page.data["pageInfo"];
    if (is_cut) info.update({{"hasNextPage", true}, {"endCursor", cursors.at(kept - 1)}});
    if (member(info, "hasNextPage") == true) {
      page.goes_on(is_cut ? only_fits(kept, cursors.size()) : "There is a next page",
                   {{"after", member(info, "endCursor")}});
    }
    return page;
  };
}

api::Pager at_most_what_fits(std::string_view advice, std::string_view list) {
  return [=](const Json& whole, std::size_t room) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const std::size_t all = items.size();
    if (api::keep_what_fits(items, room)) {
      page.notes.push_back(fmt::format("{}. {}", only_fits(items.size(), all), advice));
    }
    return page;
  };
}

}  // namespace hubward::tools
