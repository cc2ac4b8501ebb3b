#include "undo/github/resources/helpers.hpp"

#include "base/text.hpp"

namespace hubward::undo::resources {

Json make_address(std::string_view repository, std::int64_t number, const Json& more) {
  Json address = {{"repository", repository}, {"number", number}};
  address.update(more);
  return address;
}

std::vector<std::string> request_fields(const Json& request) {
  std::vector<std::string> fields;
  for (const auto& [key, value] : request.items()) {
    // A list is named in the plural, and its members in the singular.
    fields.push_back(value.is_array() ? key.substr(0, key.size() - 1) : key);
  }
  return fields;
}

std::int64_t number_at(const Json& value, std::string_view path) {
  return integer_at(value, path).value_or(0);
}

Route repository_route(const Json& address) {
  return (Route() / "repos").append_path(string_at(address, "repository"));
}

Route issue_route(const Json& address) {
  return repository_route(address) / "issues" / number_at(address, "number");
}

Route pull_route(const Json& address) {
  return repository_route(address) / "pulls" / number_at(address, "number");
}

Route subject_route(const Json& address) {
  if (!address.contains("comment")) return issue_route(address);
  return repository_route(address) / string_at(address, "on") / "comments" /
         number_at(address, "comment");
}

Json variables_for(const Json& address, Json more) {
  std::string_view name = string_at(address, "repository");
  more["owner"] = take_until(name, '/');
  more["repo"] = name;
  return more;
}

std::string short_reference(const Json& address) {
  const std::int64_t number = number_at(address, "number");
  const std::string_view repository = string_at(address, "repository");
  return number == 0 ? std::string(repository) : fmt::format("{}#{}", repository, number);
}

Json text_or_null(const Json& value, std::string_view path) {
  const std::string_view text = string_at(value, path);
  return text.empty() ? Json() : Json(text);
}

void add_members(Json& state, std::string_view kind, const Json& list, std::string_view path) {
  for (const Json& each : list) {
    const Json& name = member(each, each.is_object() ? path : "");
    state[fmt::format("{} {}", kind, name.is_string() ? name.get<std::string>() : to_text(name))] =
        true;
  }
}

std::vector<std::pair<std::string, Json>> members_in(const Json& state, std::string_view kind) {
  std::vector<std::pair<std::string, Json>> members;
  for (const auto& [key, value] : state.items()) {
    std::string_view name = key;
    if (take_until(name, ' ') == kind) members.emplace_back(name, value);
  }
  return members;
}

std::vector<std::string> names_in(const Json& state, std::string_view kind) {
  std::vector<std::string> names;
  for (auto& [name, value] : members_in(state, kind)) {
    if (!value.is_null()) names.push_back(std::move(name));
  }
  return names;
}

Json pick_fields(const Json& state, std::initializer_list<std::string_view> names) {
  Json values = Json::object();
  for (const std::string_view name : names) {
    if (state.contains(name)) values[name] = field_of(state, name);
  }
  return values;
}

Json pick_strings(const Json& state, std::initializer_list<std::string_view> names) {
  Json texts = pick_fields(state, names);
  for (Json& text : texts) {
    if (text.is_null()) text = "";
  }
  return texts;
}

Result<Json> fetch_all(const Route& route, const Api& api) {
  Json all = Json::array();
  const github::StopReason stop = TRY(api.list(route, [&](const Json& item) {
    all.push_back(item);
    return true;
  }));
  if (stop == github::StopReason::end_of_list) return all;
  return fail(ErrorKind::refused, "GitHub's list is too long to be read",
              "Make this change by hand.");
}

Result<Json> fetch_node(const Json& address, std::string_view query, const Api& api) {
  const Json data = TRY(run_on_node(address, query, api));
  return member(data, "node");
}

Result<Json> run_on_node(const Json& address, std::string_view mutation, const Api& api) {
  return api.graphql({mutation, {{"id", string_at(address, "node")}}});
}

}  // namespace hubward::undo::resources
