// Many tools share these arguments. A tool's own struct derives from the ones that it needs.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include "protocols/github/route.hpp"
#include "tools/api/declare.hpp"
#include "tools/api/undo_declarations.hpp"

namespace hubward::tools {

using api::StringFormat;
using policy::Effect;

struct RepoArgs {
  std::string owner;
  std::string repo;

  [[nodiscard]] std::string full_name() const { return owner + '/' + repo; }
  [[nodiscard]] github::Route route() const { return github::Route::to({owner, repo}); }
};

/// These arguments name something that has a number in its repository, such as a pull request.
struct NumberedArgs : RepoArgs {
  std::int64_t number = 0;

  /// Returns `$owner`, `$repo` and `$number` for a GraphQL document.
  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", number}};
  }
};

struct PageArgs {
  static constexpr std::int64_t default_size = 30;

  std::optional<std::int64_t> page;
  std::optional<std::int64_t> per_page;

  [[nodiscard]] std::int64_t page_number() const { return page.value_or(1); }
  [[nodiscard]] std::int64_t page_size() const { return per_page.value_or(default_size); }
  [[nodiscard]] github::Route paged(const github::Route& route) const {
    return route.with("page", page_number()).with("per_page", page_size());
  }
};

// These parameters have no description, since their names are enough.
api::Binding<RepoArgs> owner();
api::Binding<RepoArgs> repo();
api::Binding<PageArgs> page();
api::Binding<PageArgs> per_page();

/// These limits suit an id, or an issue or pull request number. Models send 0 to omit one.
inline const api::Limits positive_int{.minimum = 1, .zero_is_absent = true};

template <typename Value>
void drop_if_empty(std::optional<Value>& argument) {
  if (argument && argument->empty()) argument.reset();
}

/// Prepares a tool that has one action, on the repository that its arguments name.
template <Effect effect, std::derived_from<RepoArgs> Arguments>
Result<policy::Actions> repo_action(Arguments& args, const api::Context& /*context*/) {
  return policy::Actions{{.effect = effect, .repository = args.full_name()}};
}

/// Prepares a search. The result counts as public, except for the items that name a repository.
template <typename Arguments>
Result<policy::Actions> search_action(Arguments& /*args*/, const api::Context& /*context*/) {
  return policy::Actions{{.effect = Effect::read, .visibility = policy::Visibility::public_}};
}

/// Returns a read of data that only an account's members, or those with push access, can see.
inline policy::Actions private_read(std::string repository) {
  return {{.repository = std::move(repository), .visibility = policy::Visibility::private_}};
}

}  // namespace hubward::tools
