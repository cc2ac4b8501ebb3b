// Rulesets and custom properties belong to a repository, an organisation or an enterprise.
#pragma once

#include <string>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::governance {

struct ScopeArgs {
  std::string level;
  std::string owner;
  std::string repo;
  std::string org;
  std::string enterprise;

  [[nodiscard]] bool is_repository() const { return level == "repository"; }
  /// Returns the route's path, such as "orgs/NAME".
  [[nodiscard]] std::string path() const;
  [[nodiscard]] github::Route route() const { return github::Route().append_path(path()); }

  /// Both fail unless the arguments that the level needs are there.
  Result<policy::Actions> reading() const;
  Result<policy::Actions> writing(Effect effect) const;
};

api::Bindings<ScopeArgs> scope_bindings();

template <typename Arguments>
api::Bindings<Arguments> with_scope(api::Bindings<Arguments> bindings) {
  const api::Bindings<ScopeArgs> scope = scope_bindings();
  bindings.insert(bindings.begin(), scope.begin(), scope.end());
  return bindings;
}

template <typename Arguments>
Result<policy::Actions> prepare_scope_read(Arguments& args, const api::Context& /*context*/) {
  return args.reading();
}

inline std::vector<std::string_view> read_scopes() {
  return {"repo", "read:org", "read:enterprise"};
}
inline std::vector<std::string_view> write_scopes() {
  return {"repo", "admin:org", "admin:enterprise"};
}

}  // namespace hubward::tools::governance
