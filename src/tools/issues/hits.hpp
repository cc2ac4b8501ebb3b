// Issues and pull requests where several are shown, and from any repository: search hits and
// sub-issues. They keep the REST API's names and types, and only the fields that are of use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/search.hpp"

namespace hubward::tools::issues {

const api::Shape& hit();

struct IssueSearch : SearchArgs {
  std::string owner;
  std::string repo;
  std::vector<std::string> fields;
};

/// `own_fields` are the choices for `fields` that only this kind of hit has.
api::Bindings<IssueSearch> search_parameters(std::string_view about_query,
                                             const std::vector<std::string_view>& own_fields);

/// Names the repository if `owner` and `repo` confine the search to one.
Result<policy::Actions> prepare_search(IssueSearch& arguments, const api::Context& context);

struct SearchKind {
  /// "is:issue" or "is:pr".
  std::string_view qualifier;
  /// The tool that reads one.
  std::string_view reader;
  bool by_meaning = false;
};

Result<api::Reply> search(const IssueSearch& arguments, const api::Context& context,
                          const SearchKind& sought);

}  // namespace hubward::tools::issues
