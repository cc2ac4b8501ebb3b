// What the pull request tools share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::pulls {

struct PullArgs : RepoArgs {
  std::int64_t number = 0;

  [[nodiscard]] github::Route pull_route() const { return route() / "pulls" / number; }
  /// Returns the pull request's undo address, plus `more` to identify something within it.
  [[nodiscard]] Json address(const Json& more = Json::object()) const {
    return undo::resources::make_address(full_name(), number, more);
  }
  /// Returns `$owner`, `$repo` and `$number` for a GraphQL document.
  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", number}};
  }
};

api::Binding<PullArgs> pull_number();

const api::Shape& pull_shape();
/// Sets `draft` and `merged` to true or false, even where GitHub has left them out.
void normalize_flags(Json& shaped);
/// Applies `pull_shape` and `normalize_flags` to one of GitHub's pull requests.
Json shaped_pull(const Json& pull);

/// Checks a `head`, which is `branch` or `owner:branch`.
Result<> check_head(std::string_view head);

/// Removes the members that are null or "", which GitHub would treat as values to set.
Json without_blanks(Json object);

/// Prefixes the error of a write's later step with `done`, a clause about the finished steps.
Failure failed_after(std::string_view done, Error error);

/// Quotes and joins as many of the names as fit into a note, and counts the rest.
std::string quoted_names(std::span<const std::string> names);

}  // namespace hubward::tools::pulls
