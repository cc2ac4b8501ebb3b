#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace hubward::tools {

enum class ByDefault : std::uint8_t { never, with_default_repo, always };

struct Toolset {
  std::string_view name;
  std::string_view summary;
  ByDefault by_default = ByDefault::never;
  /// github-mcp-server has none of this toolset's tools.
  bool is_hubward_only = false;
};

inline constexpr auto toolsets = std::to_array<Toolset>({
    {"context", "The user and their teams.", ByDefault::always},
    {"repos", "Files, commits, branches, tags and releases, and search for them.",
     ByDefault::always},
    {"issues", "Issues, their comments, labels and fields.", ByDefault::always},
    {"pull_requests", "Pull requests and their reviews.", ByDefault::always},
    {"users", "Search for users.", ByDefault::always},
    {"copilot", "Hand work to GitHub Copilot.", ByDefault::always},
    {"copilot_issue_intents", "Hand an issue to Copilot, and record why."},
    {"labels", "A repository's labels."},
    {"actions", "Workflows, their runs, jobs, logs and artifacts."},
    {"code_quality", "Findings on the quality of code."},
    {"code_security", "Code-scanning alerts."},
    {"dependabot", "Alerts on vulnerable dependencies."},
    {"secret_protection", "Secret-scanning alerts, without the secrets."},
    {"security_advisories", "Advisories, of GitHub's database and of repositories."},
    {"git", "A repository's tree."},
    {"orgs", "Search for organisations."},
    {"stargazers", "Stars."},
    {"discussions", "Discussions and their comments."},
    {"gists", "Gists."},
    {"notifications", "The user's notifications and subscriptions."},
    {"projects", "Projects, their fields, items and status updates."},
    {"governance", "Rulesets and custom properties. Each write waits for approval."},
    {"checkout", "Search and read the code of one repository, from a local clone.",
     ByDefault::with_default_repo, true},
    {"tracker", "Read and file that repository's issues.", ByDefault::with_default_repo, true},
    {"workspace", "Commit in the user's own checkouts.", ByDefault::never, true},
});

inline bool is_hubward_only(std::string_view name) {
  return std::ranges::any_of(toolsets, [name](const Toolset& toolset) {
    return toolset.name == name && toolset.is_hubward_only;
  });
}

inline bool is_default_toolset(std::string_view name) {
  return std::ranges::any_of(toolsets, [name](const Toolset& toolset) {
    return toolset.name == name && toolset.by_default == ByDefault::always;
  });
}

inline bool needs_default_repo(std::string_view name) {
  return std::ranges::any_of(toolsets, [name](const Toolset& toolset) {
    return toolset.name == name && toolset.by_default == ByDefault::with_default_repo;
  });
}

}  // namespace hubward::tools
