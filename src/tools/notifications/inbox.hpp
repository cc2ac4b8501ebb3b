// The user's notifications. Each belongs to a repository, which a thread's id does not show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::inbox {

/// With neither `owner` nor `repo`, it stands for all repositories.
struct Scope : InRepository {
  /// `owner/name`, or "" for all. Fails for half a name, which must not pass for all.
  [[nodiscard]] Result<std::string> repository() const;
  [[nodiscard]] github::Route notifications() const;

  static api::Binding<InRepository> owner_binding();
  static api::Binding<InRepository> repo_binding();
};

struct OnThread {
  std::string id;
  /// What `look_up` found.
  Json thread;

  [[nodiscard]] github::Route route() const {
    return github::Route() / "notifications" / "threads" / id;
  }

  /// Fetches the thread, and gives `effect` on its repository.
  Result<policy::Actions> look_up(Effect effect, const api::Context& context);

  static api::Binding<OnThread> binding(std::string_view name);
};

/// The prepare step of a tool that changes a thread.
template <std::derived_from<OnThread> Arguments>
Result<policy::Actions> changes_thread(Arguments& arguments, const api::Context& context) {
  return arguments.look_up(Effect::change_inbox, context);
}

/// One of GitHub's threads, or a list of them, as results show it.
Json notifications_of(const Json& threads, const api::Context& context);
std::vector<api::Items> notification_items();

}  // namespace hubward::tools::inbox
