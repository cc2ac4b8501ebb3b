// One issue as GitHub's REST API gives it, which may also be a pull request.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

struct OnIssue : InRepository {
  std::int64_t issue_number = 0;

  [[nodiscard]] github::Route issue_route() const { return route() / "issues" / issue_number; }
  /// For a GraphQL document that takes `$owner`, `$repo` and `$number`.
  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", issue_number}};
  }
};

api::Binding<OnIssue> issue_number(std::string_view description = {});

inline bool is_pull_request(const Json& issue) { return issue.contains("pull_request"); }

/// `owner/name`, or "" if the issue does not say.
std::string home_of(const Json& issue);

/// Where it is now, as the kinds of resource of an issue take it.
Json address_of(const Json& issue);

/// As GraphQL spells the values of an enum.
std::string in_capitals(std::string_view word);

/// The few fields that stand for an issue or a pull request which another one refers to.
Json reference_to(const Json& issue);
/// For `About::items`, where the result has such references at `path`.
api::Items references_at(std::string path);

std::vector<std::string> label_names(const Json& issue);

/// `effect` on the repository that the call names. After a transfer or a rename GitHub leads the
/// request on, so then also on the one that `issue` is in now.
policy::Actions on_issue(Effect effect, const InRepository& named, const Json& issue);

/// Notes on what `request` asked for and the resulting `issue` lacks. GitHub itself says nothing.
std::vector<std::string> what_was_dropped(const Json& request, const Json& issue);

/// Adds to the failure of a write's later step what the earlier ones have `done`, as clauses.
Failure after(const std::vector<std::string>& done, Error error);

}  // namespace hubward::tools::issues
