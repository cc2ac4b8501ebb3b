// A command gets all that it needs from this class. Each part is built on first use, so a command
// pays only for what it touches, and a broken setting stops only the commands that read settings.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "base/config/runtime.hpp"
#include "cli/parsed_args.hpp"
#include "cli/terminal.hpp"
#include "credentials/github_session.hpp"
#include "enforce/approvals/approval_service.hpp"
#include "enforce/enforcer.hpp"
#include "frontends/hook/guard.hpp"
#include "undo/journal/journal.hpp"

namespace hubward::cli {

/// The returned pointers are never null, and live as long as the App.
class App {
 public:
  App(const ParsedArgs& args, const Environment& environment, Redactor& redactor,
      Terminal& terminal, std::stop_token interruption);
  App(const App&) = delete;
  App& operator=(const App&) = delete;

  Result<const config::Folders*> folders();
  Result<const config::Runtime*> runtime();
  /// Returns a session that never starts an OAuth login.
  Result<credentials::GitHubSession*> github();
  /// Sets up the guard as the hook does, and warns about broken settings and rules.
  Result<const guard::Guard*> guard();

  /// Returns the store in which this machine's agents keep their state.
  Result<store::Store*> local_store();
  /// Returns the store that `--state` names, which is the local one by default.
  Result<store::Store*> store();
  /// Returns an enforcer without rules, for reading and changing what `store` holds.
  Result<const enforce::Enforcer*> enforcer();
  Result<const enforce::ApprovalService*> approvals();
  /// Returns a journal with the entries of both stores.
  Result<const undo::Journal*> journal();

  [[nodiscard]] Notify warn() const { return std::bind_front(&Terminal::warn, &terminal); }
  [[nodiscard]] Notify progress() const { return std::bind_front(&Terminal::progress, &terminal); }

  const ParsedArgs& args;
  const Environment& environment;
  Redactor& redactor;
  Terminal& terminal;
  /// SIGINT, SIGTERM and SIGHUP request this stop.
  std::stop_token interruption;

 private:
  // Later members refer to earlier ones.
  std::optional<config::Folders> folders_;
  std::optional<config::Settings> settings_;
  std::optional<config::Runtime> runtime_;
  std::optional<credentials::GitHubSession> github_;
  std::optional<guard::Guard> guard_;
  std::unique_ptr<store::Store> local_store_;
  std::unique_ptr<store::Store> shared_store_;
  enforce::RuleSet no_rules_;
  std::optional<enforce::Enforcer> enforcer_;
  std::optional<enforce::ApprovalService> approvals_;
  std::optional<undo::Journal> journal_;
};

/// Makes `given` absolute. An empty string means the working directory.
Path absolute_directory(std::string_view given);

}  // namespace hubward::cli
