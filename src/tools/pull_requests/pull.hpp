// What the pull request tools share.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::pulls {

struct PullArgs : NumberedArgs {
  [[nodiscard]] github::Route pull_route() const { return route() / "pulls" / number; }
  /// Returns the pull request's undo address, plus `more` to identify something within it.
  [[nodiscard]] Json address(const Json& more = Json::object()) const {
    return undo::resources::make_address(full_name(), number, more);
  }
};

api::Binding<PullArgs> pull_number();

const api::Shape& pull_shape();
/// Sets `draft` and `merged` to true or false, even where GitHub has left them out.
void normalize_flags(Json& shaped);

/// Checks a `head`, which is `branch` or `owner:branch`.
Result<> check_head(std::string_view head);

/// Removes the members that are null or "", which GitHub would treat as values to set.
Json without_blanks(Json object);

/// Quotes and joins as many of the names as fit into a note, and counts the rest.
std::string quoted_names(std::span<const std::string> names);

}  // namespace hubward::tools::pulls
