#include "undo/github/resource_kind.hpp"

namespace hubward::undo {

const Json& field_of(const Json& state, std::string_view name) {
  static const Json absent;
  const auto field = state.find(name);
  return field == state.end() ? absent : *field;
}

std::vector<std::string> differing_fields(const Json& one, const Json& other) {
  std::vector<std::string> names;
  for (const auto& [name, value] : one.items()) {
    if (value != field_of(other, name)) names.push_back(name);
  }
  for (const auto& [name, value] : other.items()) {
    if (!value.is_null() && !one.contains(name)) names.push_back(name);
  }
  return names;
}

ResourceChange only_fields(const ResourceChange& change, const std::vector<std::string>& names) {
  ResourceChange part{change.address, Json::object(), Json::object()};
  for (const std::string& name : names) {
    part.before[name] = field_of(change.before, name);
    part.after[name] = field_of(change.after, name);
  }
  return part;
}

Result<ResourceKind::Fetched> ResourceKind::fetch_state(const Json& address,
                                                        const github::Api& api) const {
  Result<Json> found = fetch(address, api);
  if (!found && found.error().kind != ErrorKind::not_found) return fail(found.error());
  if (!found || found->is_null()) return Fetched();
  Json state = state_of(*found);
  return Fetched{*std::move(found), std::move(state)};
}

}  // namespace hubward::undo
