// The user's notifications. Each belongs to a repository, which a thread's id does not show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::inbox {

/// A scope with neither `owner` nor `repo` covers all repositories.
struct Scope : RepoArgs {
  /// Returns `owner/name`, or "" for all. Half a name is an error, so it never widens to all.
  [[nodiscard]] Result<std::string> repository() const;
  [[nodiscard]] github::Route notifications() const;

  static api::Binding<RepoArgs> owner_binding();
  static api::Binding<RepoArgs> repo_binding();
};

struct ThreadArgs {
  std::string id;
  /// `look_up` stores the thread here.
  Json thread;

  [[nodiscard]] github::Route route() const {
    return github::Route() / "notifications" / "threads" / id;
  }

  /// Fetches the thread, and returns `effect` on its repository.
  Result<policy::Actions> look_up(Effect effect, const api::Context& context);

  static api::Binding<ThreadArgs> binding(std::string_view name);
};

/// Prepares a tool that has one action, on the repository of the thread that its arguments name.
template <Effect effect, std::derived_from<ThreadArgs> Arguments>
Result<policy::Actions> thread_action(Arguments& args, const api::Context& context) {
  return args.look_up(effect, context);
}

/// Converts one of GitHub's threads, or a list of them, for a result.
Json shaped_notifications(const Json& threads, const api::Context& context);
std::vector<api::ItemSpec> notification_items();

}  // namespace hubward::tools::inbox
