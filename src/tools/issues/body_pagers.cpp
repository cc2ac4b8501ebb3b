#include "tools/issues/body_pagers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/api/paging.hpp"

namespace hubward::tools::issues {
namespace {

constexpr std::size_t short_body_length = 500;

/// Cuts the item's body to what fits from `offset`. Returns the offset of the rest, or 0 if none.
Result<std::size_t> slice_body(Json& item, std::size_t offset, std::size_t budget) {
  const std::string body(string_at(item, "body"));
  if (offset > 0 && offset >= body.size()) {
    return fail(ErrorKind::usage,
                fmt::format("the body has only {}", pluralize(body.size(), "byte")),
                "Leave out body_offset to read it from its start.");
  }
  if (body.empty()) return 0;
  item["body"] = "";
  budget = std::max(budget - std::min(budget, to_text(item).size()), short_body_length);

  const std::size_t start = first_bytes(body, offset).size();
  std::string_view part = first_bytes(std::string_view(body).substr(start), budget);
  const bool is_cut = start + part.size() < body.size();
  if (const std::size_t line_end = part.rfind('\n');
      is_cut && line_end != std::string_view::npos && line_end >= budget / 2) {
    part = part.substr(0, line_end + 1);
  }
  item["body"] = part;
  return is_cut ? start + part.size() : 0;
}

}  // namespace

api::Pager with_short_bodies(api::Pager pager, std::string_view list, std::string_view read_tool,
                             Shorten when) {
  return [=, pager = std::move(pager)](const Json& whole, std::size_t budget) -> Result<api::Page> {
    Json data = whole;
    bool is_shortened = false;
    if (when == Shorten::always || to_text(whole).size() > budget) {
      api::for_each_at(data, list, [&](Json& item) {
        const std::string_view body = string_at(item, "body");
        if (first_characters(body, short_body_length).size() == body.size()) return;
        item["body"] = abridged(body, short_body_length);
        is_shortened = true;
      });
    }
    Result<api::Page> page = pager ? pager(data, budget) : api::Page{std::move(data)};
    if (page && is_shortened) {
      page->notes.push_back(fmt::format(
          "Bodies that end in … were shortened. {} returns a body in full.", read_tool));
    }
    return page;
  };
}

api::Pager body_pager(std::size_t offset) {
  return [offset](const Json& whole, std::size_t budget) -> Result<api::Page> {
    api::Page page{whole};
    const std::size_t rest = TRY(slice_body(page.data, offset, budget));
    if (rest > 0) page.note_next("The body goes on", {{"body_offset", rest}});
    return page;
  };
}

api::Pager bodies_pager(const PageArgs& paging, bool has_next, std::size_t offset) {
  return [=](const Json& whole, std::size_t budget) -> Result<api::Page> {
    const api::Pager by_items = by_page(paging, has_next);
    if (!whole.is_array() || whole.empty()) return by_items(whole, budget);
    api::Page page{Json::array({whole.front()})};
    const std::size_t rest = TRY(slice_body(page.data.front(), offset, budget));
    if (offset == 0 && rest == 0) return by_items(whole, budget);

    const std::int64_t position = (paging.page_number() - 1) * paging.page_size() + 1;
    if (rest > 0) {
      page.note_next("The body goes on",
                     {{"page", position}, {"perPage", 1}, {"body_offset", rest}});
    } else if (has_next || whole.size() > 1) {
      page.note_next("There is a next page",
                     {{"page", position + 1}, {"perPage", 1}, {"body_offset", 0}});
    }
    return page;
  };
}

}  // namespace hubward::tools::issues
