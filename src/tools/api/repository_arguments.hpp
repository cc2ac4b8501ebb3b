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

struct InRepository {
  std::string owner;
  std::string repo;

  [[nodiscard]] std::string full_name() const { return owner + '/' + repo; }
  [[nodiscard]] github::Route route() const { return github::Route::to({owner, repo}); }
};

struct Paged {
  static constexpr std::int64_t usual_size = 30;

  std::optional<std::int64_t> page;
  std::optional<std::int64_t> per_page;

  [[nodiscard]] std::int64_t page_number() const { return page.value_or(1); }
  [[nodiscard]] std::int64_t page_size() const { return per_page.value_or(usual_size); }
  [[nodiscard]] github::Route paged(const github::Route& route) const {
    return route.with("page", page_number()).with("per_page", page_size());
  }
};

// These parameters have no description, since their names are enough.
api::Binding<InRepository> owner();
api::Binding<InRepository> repo();
api::Binding<Paged> page();
api::Binding<Paged> per_page();

/// These limits suit an id, or an issue or pull request number. Models send 0 to omit one.
inline const api::Limits a_number{.minimum = 1, .zero_is_absent = true};

/// Prepares a tool that has one action, on the repository that its arguments name.
template <Effect effect, std::derived_from<InRepository> Arguments>
Result<policy::Actions> acts(Arguments& arguments, const api::Context& /*context*/) {
  return policy::Actions{{.effect = effect, .repository = arguments.full_name()}};
}

/// Prepares a search. The result counts as public, except for the items that name a repository.
template <typename Arguments>
Result<policy::Actions> reads_anywhere(Arguments& /*arguments*/, const api::Context& /*context*/) {
  return policy::Actions{{.effect = Effect::read, .visibility = policy::Visibility::everyone}};
}

/// Returns a read of data that only an account's members, or those with push access, can see.
inline policy::Actions reading_privately(std::string place) {
  return {{.repository = std::move(place), .visibility = policy::Visibility::restricted}};
}

}  // namespace hubward::tools
