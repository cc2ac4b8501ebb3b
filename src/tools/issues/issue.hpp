// Helpers for an issue as GitHub's REST API returns it. Such an issue may be a pull request.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

struct IssueArgs : RepoArgs {
  std::int64_t issue_number = 0;

  [[nodiscard]] github::Route issue_route() const { return route() / "issues" / issue_number; }
  /// Returns `$owner`, `$repo` and `$number` for a GraphQL document.
  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", issue_number}};
  }
};

api::Binding<IssueArgs> issue_number(std::string_view description = {});

inline bool is_pull_request(const Json& issue) { return issue.contains("pull_request"); }

/// Returns `owner/name`, or "" if the issue does not name its repository.
std::string repository_of(const Json& issue);

/// Returns the issue's undo address, in the repository where it is now.
Json address_of(const Json& issue);

/// Returns `word` in ASCII upper case, as GraphQL spells the values of an enum.
std::string upper_case(std::string_view word);

/// Returns the few fields that identify an issue or a pull request which another one refers to.
Json reference_to(const Json& issue);
/// Declares the results of `reference_to` at `path`, for `ToolInfo::items`.
api::ItemSpec reference_items(std::string path);

std::vector<std::string> label_names(const Json& issue);

/// Returns `effect` on the repository that the call names. GitHub redirects requests after a
/// transfer or a rename, so a second action then covers the repository that `issue` is in now.
policy::Actions actions_on(Effect effect, const RepoArgs& named, const Json& issue);

/// Returns notes on what `request` asked for and `issue` lacks. GitHub drops such values silently.
std::vector<std::string> dropped_field_notes(const Json& request, const Json& issue);

/// Prefixes the error of a write's later step with `done`, one clause for each finished step.
Failure failed_after(const std::vector<std::string>& done, Error error);

}  // namespace hubward::tools::issues
