// What a guard is made of. It is apart from guard.hpp, which many files include.
#pragma once

#include <memory>
#include <optional>

#include "enforce/enforcer.hpp"
#include "guard/guard.hpp"
#include "guard/pass_keys.hpp"
#include "snapshot/vault.hpp"
#include "state/audit_log.hpp"

namespace hubward::guard {

struct Guard::Parts {
  Parts(const Environment& environment, Protected files,
        const std::vector<config::GivenFlag>& flags);

  [[nodiscard]] policy::Actions read(const Request& request,
                                     snapshot::Perils* perils = nullptr) const;
  [[nodiscard]] enforce::Case case_for(const Request& request) const;
  [[nodiscard]] policy::Verdict in_words(const enforce::Assessment& assessment,
                                         const Request& request) const;
  [[nodiscard]] std::string_view way_around(const policy::Rule& rule, Request request) const;
  [[nodiscard]] state::AuditEntry entry_for(const Request& request,
                                            const policy::Verdict& verdict) const;
  /// For a command that has no pass.
  [[nodiscard]] Outcome enforce(const Request& request, policy::Actions actions,
                                const snapshot::Perils& perils) const;
  /// Gives the id of the snapshot, or "" if nothing would be lost.
  Result<std::string> save_work(const Request& request, const snapshot::Perils& perils) const;
  /// `snapshot` is for the log.
  [[nodiscard]] Outcome admit(const Request& request, const Result<enforce::Assessment>& assessment,
                              const std::string& snapshot) const;
  [[nodiscard]] bool has_pass(const Request& request, const PassKeys& keys) const;
  void leave_passes(const Request& request, const PassKeys& keys, const Outcome& outcome) const;
  Result<> log(const state::AuditEntry& entry) const;

  Environment environment;
  config::Folders folders;
  Protected files;
  Protected secret_files;
  config::Salvaged salvaged;
  enforce::Rulebook book;
  Redactor redactor;
  std::unique_ptr<state::Store> store;
  enforce::Enforcer enforcer;
  snapshot::Vault vault{salvaged.settings, folders, environment, enforcer.journal()};
  mutable std::optional<enforce::Caller> host;
};

/// When the state stands in the way, or cannot tell what the caller has read.
policy::Verdict refusal_for(const Error& error);

}  // namespace hubward::guard
