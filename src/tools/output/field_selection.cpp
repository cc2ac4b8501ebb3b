#include "tools/output/field_selection.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "tools/output/tables.hpp"

namespace hubward::api {

void select_fields(Json& data, const Selection& selection, std::span<const ItemSpec> items) {
  if (selection.names.empty()) return;
  std::vector<std::string_view> kept(selection.names.begin(), selection.names.end());
  for (const ItemSpec& spec : items) {
    for (std::string_view path : {spec.author, spec.repository}) {
      kept.push_back(take_until(path, '/'));
    }
  }
  for_each_at(data, selection.path, [&](Json& item) {
    Json selected = Json::object();
    for (const auto& [name, value] : item.items()) {
      if (std::ranges::find(kept, name) != kept.end()) selected[name] = std::move(value);
    }
    item = std::move(selected);
  });
}

std::optional<std::string> select_anywhere(Json& data, const std::vector<std::string>& names) {
  const auto has_one = [&](const Json& item) {
    return std::ranges::any_of(names, [&](const std::string& name) { return item.contains(name); });
  };
  if (names.empty() || !data.is_structured()) return std::nullopt;
  const std::string path = has_one(data) ? "" : path_of_rows(data).value_or("");
  const Json& chosen = member(data, path);
  if (!chosen.empty() && !has_one(chosen) &&
      !(chosen.is_array() && std::ranges::any_of(chosen, has_one)))
    return "The result has none of those fields, so all are shown.";
  select_fields(data, {path, names}, {});
  for_each_at(data, path, [&](Json& item) {
    for (Json& value : item) {
      if (value.is_array() && std::ranges::any_of(value, has_one))
        select_fields(value, {"", names}, {});
    }
  });
  return std::nullopt;
}

}  // namespace hubward::api
