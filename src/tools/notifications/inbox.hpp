// The user's notifications. Each belongs to a repository, which a thread's id does not show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::inbox {

/// A scope with neither `owner` nor `repo` covers all repositories.
struct Scope : InRepository {
  /// Returns `owner/name`, or "" for all. Half a name is an error, so it never widens to all.
  [[nodiscard]] Result<std::string> repository() const;
  [[nodiscard]] github::Route notifications() const;

  static api::Binding<InRepository> owner_binding();
  static api::Binding<InRepository> repo_binding();
};

struct OnThread {
  std::string id;
  /// `look_up` stores the thread here.
  Json thread;

  [[nodiscard]] github::Route route() const {
    return github::Route() / "notifications" / "threads" / id;
  }

  /// Fetches the thread, and returns `effect` on its repository.
  Result<policy::Actions> look_up(Effect effect, const api::Context& context);

  static api::Binding<OnThread> binding(std::string_view name);
};

/// The prepare step of a tool that changes a thread.
template <std::derived_from<OnThread> Arguments>
Result<policy::Actions> changes_thread(Arguments& arguments, const api::Context& context) {
  return arguments.look_up(Effect::change_inbox, context);
}

/// Converts one of GitHub's threads, or a list of them, for a result.
Json notifications_of(const Json& threads, const api::Context& context);
std::vector<api::Items> notification_items();

}  // namespace hubward::tools::inbox
