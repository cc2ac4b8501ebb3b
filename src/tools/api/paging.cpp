#include "tools/api/paging.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace hubward::tools {
namespace {

Json& list_in(Json& data, std::string_view list) {
  Json& found = list.empty() ? data : data[list];
  if (!found.is_array()) found = Json::array();
  return found;
}

std::string describe_truncation(std::size_t kept, std::size_t total) {
  return fmt::format("Only {} of these {} fit", kept, pluralize(total, "item"));
}

}  // namespace

api::Pager by_page(const PageArgs& paging, bool has_next, std::string_view list,
                   std::string_view size_name) {
  return [=](const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const std::size_t total = items.size();
    if (!api::truncate_to_fit(items, budget)) {
      if (has_next) page.note_next("There is a next page", {{"page", paging.page_number() + 1}});
      return page;
    }
    // The new page size must divide the number of items that earlier pages returned.
    const std::int64_t skipped = (paging.page_number() - 1) * paging.page_size();
    while (skipped % std::ssize(items) != 0) items.erase(items.size() - 1);
    page.note_next(describe_truncation(items.size(), total),
                   {{"page", skipped / std::ssize(items) + 2}, {size_name, items.size()}});
    return page;
  };
}

api::Pager by_cursor(std::vector<std::string> cursors, std::string_view list) {
  return [cursors = std::move(cursors), list](const Json& whole,
                                              std::size_t budget) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const bool is_cut = api::truncate_to_fit(items, budget);
    const std::size_t kept = items.size();
    Json& info = page.data["pageInfo"];
    if (is_cut) info.update({{"hasNextPage", true}, {"endCursor", cursors.at(kept - 1)}});
    if (member(info, "hasNextPage") == true) {
      page.note_next(is_cut ? describe_truncation(kept, cursors.size()) : "There is a next page",
                     {{"after", member(info, "endCursor")}});
    }
    return page;
  };
}

api::Pager truncate_only(std::string_view advice, std::string_view list) {
  return [=](const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page{whole};
    Json& items = list_in(page.data, list);
    const std::size_t total = items.size();
    if (api::truncate_to_fit(items, budget)) {
      page.notes.push_back(fmt::format("{}. {}", describe_truncation(items.size(), total), advice));
    }
    return page;
  };
}

Result<api::Reply> fetch_page(const api::Context& context, const PageArgs& paging,
                              const github::Route& route, const api::Shape& shape,
                              std::string_view list, std::string_view size_name) {
  github::FetchedPage found = TRY(context.github.fetch(paging.paged(route), std::cref(shape)));
  return api::Reply{.data = std::move(found.body),
                    .pager = by_page(paging, found.has_next(), list, size_name)};
}

std::string cursor_in(std::string_view link, std::string_view name) {
  take_until(link, '?');
  for (std::string_view parameter : split(link, '&')) {
    if (take_until(parameter, '=') == name) return percent_decoded(parameter);
  }
  return {};
}

}  // namespace hubward::tools
