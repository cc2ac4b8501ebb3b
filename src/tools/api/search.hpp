// The tools that use GitHub's search API share these parameters and functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools {

struct SearchArgs : PageArgs {
  std::string query;
  std::string sort;
  std::string order;
};

api::Binding<SearchArgs> query(std::string_view description);
api::Binding<SearchArgs> sort(std::vector<std::string_view> choices);
api::Binding<SearchArgs> order();

/// Returns whether the query has the term `name:…`, or `name` itself if that has a colon, as
/// `is:pr` does. A quoted or negated term does not count.
bool has_qualifier(std::string_view query, std::string_view name);

/// Searches at `route` for `terms`, and returns `{total_count, incomplete_results, items}`.
Result<api::Reply> search_github(const api::Context& context, const github::Route& route,
                                 std::string_view terms, const SearchArgs& args,
                                 const api::Shape& match, std::string_view media = {});

}  // namespace hubward::tools
