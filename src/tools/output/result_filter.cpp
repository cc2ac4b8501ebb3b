#include "tools/output/result_filter.hpp"

#include <set>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"

namespace hubward::api {
namespace {

/// Returns whether the item has content of its own, and is not merely a wrapper around other items
/// or a user's login.
bool has_content(const Item& item, std::span<const ItemSpec> specs) {
  if (item.value.is_null() || item.value.is_discarded()) return false;
  if (!item.spec.texts.empty()) return true;
  const bool is_wrapper = &item.spec == specs.data() && specs.size() > 1;
  return !is_wrapper &&
         (item.spec.repository.empty() ? !item.repository.empty() : item.value.is_object());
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

Failure lockdown_refusal() {
  return fail(
      {.kind = ErrorKind::refused,
       .cause = "lockdown withheld this 1 item, since it may be an outsider's",
       .next_step =
           "Only content by people with push access, in repositories that the user works on, is "
           "shown. Ask the user to look at it on GitHub, or to add its repository to "
           "lockdown.trusted_repos.",
       .is_fixed_text = true});
}

bool ResultFilter::is_allowed(const Item& item) const {
  if (!repo_filter.is_limited() || !item.value.is_object()) return true;
  const auto allows = [this](std::string_view name) {
    return !name.empty() &&
           enforce::is_allowed_current_name(name, repo_filter, repo_fetcher.look_up());
  };
  // A fork counts as the author of the pull requests that come from it.
  if (!item.spec.author.empty() && contains(item.author, '/')) return allows(item.author);
  return item.spec.repository.empty() || allows(item.repository);
}

Result<> ResultFilter::prepare(Json& whole) const {
  std::set<std::pair<std::string_view, std::string_view>> authors;
  std::optional<Item> root;
  for_each_item(whole, items, repository, [&](const Item& item) {
    if (&item.value == &whole) root.emplace(item);
    if (lockdown != nullptr && has_content(item, items) && is_allowed(item)) {
      authors.emplace(item.author, item.repository);
    }
  });
  if (root && !is_allowed(*root)) {
    return fail(ErrorKind::refused,
                "it has moved to a repository that is blocked by repos.allow or repos.deny",
                "Tell the user if you need it.");
  }
  if (lockdown == nullptr) return {};
  for_each_in_parallel(std::vector(authors.begin(), authors.end()), [this](const auto& author) {
    lockdown->trusts_author(author.first, author.second);
  });
  if (root && has_content(*root, items) &&
      !lockdown->trusts_author(root->author, root->repository)) {
    return lockdown_refusal();
  }
  return {};
}

std::vector<std::string> ResultFilter::operator()(Json& page) const {
  std::size_t blocked = 0;
  std::size_t withheld = 0;
  for_each_item(page, items, repository, [&](const Item& item) {
    if (!is_allowed(item)) {
      ++blocked;
    } else if (lockdown != nullptr && has_content(item, items) &&
               !lockdown->trusts_author(item.author, item.repository)) {
      ++withheld;
    } else {
      return;
    }
    item.value = Json(Json::value_t::discarded);
  });
  if (blocked + withheld > 0) remove_discarded(page);

  std::vector<std::string> notes;
  if (is_search && repo_filter.is_limited()) {
    notes.emplace_back("Repositories blocked by repos.allow or repos.deny were not searched.");
    if (page.contains("total_count") && (may_overcount || blocked > 0)) {
      page["total_count"] = member(page, "items").size();
      notes.emplace_back(
          "total_count covers only this page. Add repo:OWNER/NAME for a full count.");
    }
  } else if (blocked > 0) {
    notes.push_back(fmt::format("Left out, as blocked by repos.allow or repos.deny: {}.",
                                pluralize(blocked, "item")));
  }
  if (withheld > 0) {
    notes.push_back(fmt::format("Lockdown withheld {} by outsiders.", pluralize(withheld, "item")));
  }
  return notes;
}

}  // namespace hubward::api
