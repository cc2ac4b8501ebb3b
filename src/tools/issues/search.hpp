// Searches for issues and pull requests. `summary_shape` serves lists that span repositories:
// search results and sub-issues. It keeps the REST API's names and types, but only useful fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/search.hpp"

namespace hubward::tools::issues {

const api::Shape& summary_shape();

struct IssueSearchArgs : SearchArgs {
  std::string owner;
  std::string repo;
  std::vector<std::string> fields;
  std::string search_type;
};

/// `extra_fields` are the choices for `fields` that only this kind of search has.
api::Bindings<IssueSearchArgs> search_parameters(std::string_view query_help,
                                                 const std::vector<std::string_view>& extra_fields);

/// The action names a repository only if `owner` and `repo` restrict the search to one.
Result<policy::Actions> prepare_search(IssueSearchArgs& args, const api::Context& context);

struct SearchKind {
  /// The qualifier is "is:issue" or "is:pr".
  std::string_view qualifier;
  /// The name of the tool that reads one result in full.
  std::string_view read_tool;
};

Result<api::Reply> search(const IssueSearchArgs& args, const api::Context& context,
                          const SearchKind& kind);

}  // namespace hubward::tools::issues
