// A result's lists can be shown as tables, which name each field once.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace hubward::api {

/// Returns the path of the list that the result is about: "" for the result itself.
std::optional<std::string> path_of_rows(const Json& data);

/// Returns the result in the CSV of github-mcp-server. No cell is a formula in a spreadsheet.
std::string as_csv(const Json& data);

/// Returns the result with each list of objects as a row of names and rows of values. It leaves out
/// empty values and what a note repeats, and gives an account as its login.
std::string as_compact(Json data);

}  // namespace hubward::api
