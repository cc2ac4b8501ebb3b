// The custom fields that an organisation gives its issues, and their values.
#pragma once

#include <string_view>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

/// The fields of a repository or, with no `repo`, of an organisation, as `list_issue_fields` gives
/// them.
Result<Json> fields_of(const InRepository& place, const api::Context& context);

/// Letter case does not count. The failure lists the names that there are.
Result<Json> field_named(const Json& fields, std::string_view name);

/// `given` in the type that `field` takes; an option gets its exact name.
Result<Json> value_for(const Json& field, const Json& given);

/// Rewrites the `field_values` of the issues at `list`, from REST's or GraphQL's form to ours.
void simplify_field_values(Json& data, std::string_view list);

/// Whether a query failed on account of issue fields, which older servers lack.
bool lacks_issue_fields(const Error& error);

/// For the header that servers want on which issue fields are still a preview.
inline constexpr std::string_view field_features = "issue_fields, repo_issue_fields";

}  // namespace hubward::tools::issues
