#include "tools/output/result_filter.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"

namespace hubward::api {
namespace {

/// Returns whether the item has content of its own, and is not merely a wrapper around other items
/// or a user's login.
bool speaks(const Item& item, std::span<const Items> declared) {
  if (item.value.is_null() || item.value.is_discarded()) return false;
  if (!item.kind.texts.empty()) return true;
  const bool is_frame = &item.kind == declared.data() && declared.size() > 1;
  return !is_frame &&
         (item.kind.repository.empty() ? !item.repository.empty() : item.value.is_object());
}

void remove_discarded(Json& value) {
  if (value.is_discarded()) value = nullptr;
  if (value.is_array()) {
    std::erase_if(value.get_ref<Json::array_t&>(),
                  [](const Json& element) { return element.is_discarded(); });
  }
  if (!value.is_structured()) return;
  for (Json& inner : value) remove_discarded(inner);
}

}  // namespace

Failure withheld_whole() {
  return fail(
      {.fault = ErrorKind::refused,
       .cause = "lockdown withheld this 1 item, since it may be an outsider's",
       .next_step =
           "Only content by people with push access, in repositories that the user works on, is "
           "shown. Ask the user to look at it on GitHub, or to add its repository to "
           "lockdown.trusted_repos.",
       .is_fixed_text = true});
}

bool ResultFilter::is_in_reach(const Item& item) const {
  if (!reach.is_limited() || !item.value.is_object()) return true;
  const auto covers = [this](std::string_view place) {
    return !place.empty() && enforce::is_in_reach_now(place, reach, repo_fetcher.look_up());
  };
  // A fork counts as the author of the pull requests that come from it.
  if (!item.kind.author.empty() && contains(item.author, '/')) return covers(item.author);
  return item.kind.repository.empty() || covers(item.repository);
}

Result<> ResultFilter::prepare(Json& whole) const {
  std::set<std::pair<std::string_view, std::string_view>> voices;
  std::optional<Item> root;
  for_each_item(whole, items, repository, [&](const Item& item) {
    if (&item.value == &whole) root.emplace(item);
    if (lockdown != nullptr && speaks(item, items) && is_in_reach(item)) {
      voices.emplace(item.author, item.repository);
    }
  });
  if (root && !is_in_reach(*root)) {
    return fail(ErrorKind::refused,
                "it has moved to a repository that is blocked by repos.allow or repos.deny",
                "Tell the user if you need it.");
  }
  if (lockdown == nullptr) return {};
  for_each_in_parallel(std::vector(voices.begin(), voices.end()),
                       [this](const auto& voice) { lockdown->trusts(voice.first, voice.second); });
  if (root && speaks(*root, items) && !lockdown->trusts(root->author, root->repository)) {
    return withheld_whole();
  }
  return {};
}

std::vector<std::string> ResultFilter::operator()(Json& page) const {
  std::size_t beyond_reach = 0;
  std::size_t of_outsiders = 0;
  for_each_item(page, items, repository, [&](const Item& item) {
    if (!is_in_reach(item)) {
      ++beyond_reach;
    } else if (lockdown != nullptr && speaks(item, items) &&
               !lockdown->trusts(item.author, item.repository)) {
      ++of_outsiders;
    } else {
      return;
    }
    item.value = Json(Json::value_t::discarded);
  });
  if (beyond_reach + of_outsiders > 0) remove_discarded(page);

  std::vector<std::string> notes;
  if (is_search && reach.is_limited()) {
    notes.emplace_back("Repositories blocked by repos.allow or repos.deny were not searched.");
    if (page.contains("total_count") && (may_count_hidden_hits || beyond_reach > 0)) {
      page["total_count"] = member(page, "items").size();
      notes.emplace_back(
          "total_count covers only this page. Add repo:OWNER/NAME for a full count.");
    }
  } else if (beyond_reach > 0) {
    notes.push_back(fmt::format("Left out, as blocked by repos.allow or repos.deny: {}.",
                                counted(beyond_reach, "item")));
  }
  if (of_outsiders > 0) {
    notes.push_back(
        fmt::format("Lockdown withheld {} by outsiders.", counted(of_outsiders, "item")));
  }
  return notes;
}

}  // namespace hubward::api
