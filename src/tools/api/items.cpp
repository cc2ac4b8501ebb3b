#include "tools/api/items.hpp"

#include "base/text.hpp"

namespace hubward::api {

void for_each_at(Json& value, std::string_view path, const std::function<void(Json&)>& visit) {
  if (value.is_array() || (value.is_object() && path.starts_with('*'))) {
    if (consume_prefix(path, "*")) consume_prefix(path, "/");
    for (Json& element : value) for_each_at(element, path, visit);
  } else if (path.empty()) {
    visit(value);
  } else if (const auto found = value.find(take_until(path, '/')); found != value.end()) {
    for_each_at(*found, path, visit);
  }
}

void for_each_item(Json& result, std::span<const ItemSpec> specs, std::string_view repository,
                   const std::function<void(const Item&)>& visit) {
  for (const ItemSpec& spec : specs) {
    for_each_at(result, spec.path, [&](Json& value) {
      std::string_view item_repo =
          spec.repository.empty() ? repository : string_at(value, spec.repository);
      if (contains(item_repo, "://"))
        item_repo.remove_prefix(std::min(item_repo.find("/repos/"), item_repo.size()));
      consume_prefix(item_repo, "/repos/");
      visit({.value = value,
             .repository = item_repo,
             .author = spec.author.empty() ? item_repo : string_at(value, spec.author),
             .spec = spec});
    });
  }
}

}  // namespace hubward::api
