// Helpers for defining resource kinds.
#pragma once

#include <initializer_list>
#include <utility>

#include "undo/github/resources/resources.hpp"

namespace hubward::undo::resources {

using github::Api;
using github::Route;

std::int64_t number_at(const Json& value, std::string_view path);

Route repository_route(const Json& address);
Route issue_route(const Json& address);
Route pull_route(const Json& address);
/// Returns the route of the comment, or of the issue if the address has no comment.
Route subject_route(const Json& address);
/// Returns `more` plus the GraphQL variables `$owner` and `$repo`.
Json variables_for(const Json& address, Json more);

/// Returns a reference such as `o/r#4`.
std::string short_reference(const Json& address);

/// Returns null for an empty string too, because GitHub uses both for "no text".
Json text_or_null(const Json& value, std::string_view path);
/// Adds the field "KIND NAME" to `state` for each object in `list`. NAME is read from `path`.
void add_members(Json& state, std::string_view kind, const Json& list, std::string_view path);

/// Returns the NAME and the value of each field "KIND NAME".
std::vector<std::pair<std::string, Json>> members_in(const Json& state, std::string_view kind);
/// Returns the NAME of each field "KIND NAME" that is not null.
std::vector<std::string> names_in(const Json& state, std::string_view kind);
/// Both return the named fields that `state` has. `pick_strings` turns null into "".
Json pick_fields(const Json& state, std::initializer_list<std::string_view> names);
Json pick_strings(const Json& state, std::initializer_list<std::string_view> names);

/// Fetches every page of a list. Fails if the list is too long to read.
Result<Json> fetch_all(const Route& route, const Api& api);
/// Fetches the address's node. `query` must contain `node(id: $id)`.
Result<Json> fetch_node(const Json& address, std::string_view query, const Api& api);
/// Sends a mutation that takes the address's node as `$id`.
Result<Json> run_on_node(const Json& address, std::string_view mutation, const Api& api);

}  // namespace hubward::undo::resources
