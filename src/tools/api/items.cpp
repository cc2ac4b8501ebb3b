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

void for_each_item(Json& result, std::span<const Items> declared, std::string_view repository,
                   const std::function<void(const Item&)>& visit) {
  for (const Items& items : declared) {
    for_each_at(result, items.at, [&](Json& value) {
      std::string_view home =
          items.repository.empty() ? repository : string_at(value, items.repository);
      if (contains(home, "://")) home.remove_prefix(std::min(home.find("/repos/"), home.size()));
      consume_prefix(home, "/repos/");
      visit({.value = value,
             .repository = home,
             .author = items.author.empty() ? home : string_at(value, items.author),
             .kind = items});
    });
  }
}

}  // namespace hubward::api
