// What the kinds of resource are built from.
#pragma once

#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "undo/github/resources/resources.hpp"

namespace hubward::undo::resources {

using github::Api;
using github::Route;

std::int64_t number_at(const Json& value, std::string_view path);

Route repository_route(const Json& address);
Route issue_route(const Json& address);
Route pull_route(const Json& address);
/// `$owner` and `$repo` of a GraphQL document, with `more`.
Json variables_for(const Json& address, Json more);

/// `o/r#4`.
std::string numbered(const Json& address);

/// Null for an empty text too, since GitHub gives either.
Json text_or_null(const Json& value, std::string_view path);
/// Adds to `state` the field "KIND NAME" for each object of `list`, whose NAME is at `path`.
void add_members(Json& state, std::string_view kind, const Json& list, std::string_view path);

/// The NAME and the value of each field "KIND NAME".
std::vector<std::pair<std::string, Json>> members_in(const Json& state, std::string_view kind);
/// The NAME of each such field that is not null.
std::vector<std::string> names_in(const Json& state, std::string_view kind);
/// Those of these fields that `state` has. For `texts_in`, "" stands for null.
Json values_in(const Json& state, std::initializer_list<std::string_view> names);
Json texts_in(const Json& state, std::initializer_list<std::string_view> names);

/// All of a list. Fails if it is too long to read.
Result<Json> whole_list(const Route& route, const Api& api);
/// The address's node, by a query that has `node(id: $id)`.
Result<Json> node_at(const Json& address, std::string_view query, const Api& api);
/// Sends a mutation that takes the address's node as `$id`.
Result<Json> on_node(const Json& address, std::string_view mutation, const Api& api);

}  // namespace hubward::undo::resources
