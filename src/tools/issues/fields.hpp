// The custom fields that an organisation gives its issues, and their values.
#pragma once

#include <string_view>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

/// Returns the fields of a repository, or of an organisation if `repo` is empty, in the shape of
/// `list_issue_fields`.
Result<Json> fetch_fields(const RepoArgs& scope, const api::Context& context);

/// Finds a field by name, ignoring case. The error lists the valid names.
Result<Json> find_field(const Json& fields, std::string_view name);

/// Converts `given` to the type of `field`. An option is returned with its exact name.
Result<Json> convert_value(const Json& field, const Json& given);

/// Rewrites the `field_values` of the issues at `list`, from REST's or GraphQL's form to ours.
void simplify_field_values(Json& data, std::string_view list);

/// Returns whether a query failed because of issue fields, which older servers lack.
bool lacks_issue_fields(const Error& error);

/// Servers on which issue fields are still a preview need this in the features header.
inline constexpr std::string_view field_features = "issue_fields, repo_issue_fields";

}  // namespace hubward::tools::issues
