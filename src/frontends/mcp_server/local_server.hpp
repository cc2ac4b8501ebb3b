// Puts the parts together for one user on one machine.
#pragma once

#include <memory>
#include <stop_token>
#include <string_view>
#include <thread>
#include <vector>

#include "base/config/folders.hpp"
#include "credentials/github_session.hpp"
#include "frontends/mcp_server/caller_session.hpp"
#include "store/store.hpp"

namespace hubward::server {

/// How a process finds its caller.
enum class StartedBy : std::uint8_t { its_host, anyone };

/// Fails for any fault in the rules, and passes on the warnings about them and the settings.
Result<enforce::Rulebook> sound_rulebook(const config::Surroundings& surroundings);

class Hub {
 public:
  /// Checks the settings, and reads the rules and the texts that the user has overridden.
  static Result<std::unique_ptr<Hub>> assemble(const config::Surroundings& surroundings,
                                               StartedBy started_by);

  Hub(const config::Surroundings& surroundings,
      std::unique_ptr<credentials::GitHubSession> connection, std::unique_ptr<gate::Shelf> shelf,
      Offer offer, config::Texts texts, enforce::Rulebook book, StartedBy started_by);

  [[nodiscard]] Seat seat();
  [[nodiscard]] const config::Texts& texts() const { return texts_; }

  /// Starts, in the background, what the tools on offer will need.
  void warm_up();

 private:
  void look_at_credential();

  const config::Settings& settings_;
  const Redactor& redactor_;
  Notify warn_;
  config::Texts texts_;
  Menu menu_;
  Path directory_;
  std::unique_ptr<credentials::GitHubSession> connection_;
  std::unique_ptr<state::Store> store_;
  enforce::Rulebook book_;
  LiveRules rules_;
  enforce::Enforcer enforcer_;
  enforce::Caller caller_;
  gate::Gate gate_;
  gate::Workspace workspace_;
  std::unique_ptr<gate::Shelf> shelf_;
  TokenScopes scopes_;
  std::jthread survey_;
};

}  // namespace hubward::server
