// The local server assembles the parts for one user on one machine.
#pragma once

#include <memory>
#include <thread>

#include "base/config/folders.hpp"
#include "credentials/github_session.hpp"
#include "frontends/mcp_server/caller_session.hpp"
#include "store/store.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::mcp_server {

/// Who started the process decides how it finds its caller.
enum class StartedBy : std::uint8_t { agent, anyone };

/// Fails for any error in the rules, and reports the warnings about them and the settings.
Result<enforce::RuleSet> load_rules_strict(const config::Runtime& runtime);

class LocalServer {
 public:
  /// Checks the settings, and reads the rules and the texts that the user has overridden.
  static Result<std::unique_ptr<LocalServer>> create(const config::Runtime& runtime,
                                                     StartedBy started_by);

  LocalServer(const config::Runtime& runtime, std::unique_ptr<credentials::GitHubSession> session,
              std::unique_ptr<api::CloneRegistry> clones, EnabledTools enabled,
              config::Translations texts, enforce::RuleSet rule_set, StartedBy started_by);

  [[nodiscard]] CallerSession caller_session();
  [[nodiscard]] const config::Translations& texts() const { return texts_; }

  /// Prepares, in the background, what the enabled tools will need.
  void warm_up();

 private:
  void inspect_credential();
  void taint_from_checkout(const api::RepoInfoFetcher& repo_fetcher) const;

  config::Runtime runtime_;
  config::Translations texts_;
  Capabilities capabilities_;
  Path directory_;
  std::unique_ptr<credentials::GitHubSession> session_;
  std::unique_ptr<store::Store> store_;
  enforce::RuleSet rule_set_;
  enforce::LiveRules rules_;
  enforce::Enforcer enforcer_;
  enforce::Caller caller_;
  api::Workspace workspace_;
  std::unique_ptr<api::CloneRegistry> clones_;
  TokenScopes scopes_;
  std::jthread warm_up_thread_;
};

}  // namespace hubward::mcp_server
