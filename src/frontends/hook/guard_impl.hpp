// The guard's members are kept apart from guard.hpp, which many files include.
#pragma once

#include <memory>
#include <set>

#include "enforce/enforcer.hpp"
#include "frontends/hook/guard.hpp"
#include "undo/local/recorder.hpp"

namespace hubward::guard {

struct Guard::Impl {
  Impl(const Environment& environment, ProtectedPaths files,
       const std::vector<config::FlagValue>& flags, const Sandbox* sandbox, const Path& directory);

  [[nodiscard]] policy::Actions actions_of(const Request& request,
                                           undo::local::Footprint* footprint = nullptr) const;
  [[nodiscard]] enforce::Session session_for(const Request& request) const;
  /// The result keeps a reference to `request`.
  [[nodiscard]] enforce::Request to_enforcer_request(const Request& request,
                                                     policy::Actions actions) const;
  /// `--force-with-lease` is suggested only for the branches in `safe_to_lease`.
  [[nodiscard]] std::string_view find_alternative(const policy::Rule& rule, Request request,
                                                  const std::set<std::string>& safe_to_lease) const;
  /// Returns what is left of the hook's time for checkpoints.
  [[nodiscard]] Deadline checkpoint_deadline() const;
  [[nodiscard]] undo::JournalEntry entry_for(const Request& request,
                                             const enforce::Session& session) const;

  SteadyClock::time_point started = SteadyClock::now();
  const Sandbox* sandbox;
  Environment environment;
  config::Folders folders;
  ProtectedPaths files;
  ProtectedPaths secret_files;
  config::LenientLoad loaded;
  enforce::RuleSet rule_set;
  Redactor redactor;
  std::unique_ptr<store::Store> store;
  enforce::Enforcer enforcer;
  undo::local::StoreFolder stores{loaded.settings, folders, environment};
};

/// Returns the denial for a command that a rate cap or a storage error stops.
policy::Verdict refusal_for(const Error& error,
                            std::string_view rule = enforce::storage_error_rule);

}  // namespace hubward::guard
