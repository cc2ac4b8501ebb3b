// What a guard is made of. It is apart from guard.hpp, which many files include.
#pragma once

#include <memory>
#include <set>

#include "enforce/enforcer.hpp"
#include "guard/guard.hpp"
#include "snapshot/vault.hpp"

namespace hubward::guard {

struct Guard::Parts {
  Parts(const Environment& environment, Protected files,
        const std::vector<config::GivenFlag>& flags);

  [[nodiscard]] policy::Actions read(const Request& request,
                                     snapshot::Perils* perils = nullptr) const;
  [[nodiscard]] enforce::Session session_for(const Request& request) const;
  /// It refers to `request`.
  [[nodiscard]] enforce::Request translate(const Request& request, policy::Actions actions) const;
  /// `safe_to_lease` are the branches that a suggested lease may be for.
  [[nodiscard]] std::string_view way_around(const policy::Rule& rule, Request request,
                                            const std::set<std::string>& safe_to_lease) const;
  /// Gives the id of the snapshot, or "" if nothing would be lost.
  Result<std::string> save_work(const Request& request, const enforce::Session& session,
                                const snapshot::Perils& perils) const;

  SteadyClock::time_point started = SteadyClock::now();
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
};

/// When a rate cap or the state stands in the way.
policy::Verdict refusal_for(const Error& error);

}  // namespace hubward::guard
