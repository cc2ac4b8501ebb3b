// What the tools on pull requests share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::pulls {

struct OnPull : InRepository {
  std::int64_t number = 0;

  [[nodiscard]] github::Route pull_route() const { return route() / "pulls" / number; }
  /// As the kinds of resource of a pull request take it.
  [[nodiscard]] Json address(const Json& more = Json::object()) const {
    return undo::resources::at(full_name(), number, more);
  }
  /// `$owner`, `$repo` and `$number` of a GraphQL document.
  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", number}};
  }
};

api::Binding<OnPull> pull_number();

const api::Shape& pull_shape();
/// Makes `draft` and `merged` true or false, where GitHub has left them out.
void settle_truths(Json& shaped);
/// One of GitHub's pull requests, in that shape.
Json shaped_pull(const Json& pull);

/// Checks a `head`, which is `branch` or `owner:branch`.
Result<> check_head(std::string_view head);

/// The object without its members that are null or "", which GitHub would take for values.
Json without_blanks(Json object);

/// The failure of a later step of a write. `done` is a clause that says what has happened already.
Failure failed_after(std::string_view done, Error error);

/// As many of the names as suit a note, quoted.
std::string some_of(std::span<const std::string> names);

}  // namespace hubward::tools::pulls
