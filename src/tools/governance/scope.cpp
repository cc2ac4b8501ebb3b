#include "tools/governance/scope.hpp"

#include <fmt/format.h>

namespace hubward::tools::governance {

std::string ScopeArgs::path() const {
  if (is_repository()) return fmt::format("repos/{}/{}", owner, repo);
  return level == "organization" ? "orgs/" + org : "enterprises/" + enterprise;
}

Result<policy::Actions> ScopeArgs::reading() const {
  if (is_repository()) {
    if (owner.empty() || repo.empty())
      return fail(ErrorKind::usage, "the level repository needs owner and repo");
    return policy::Actions{
        {.effect = Effect::read, .repository = fmt::format("{}/{}", owner, repo)}};
  }
  const bool is_org = level == "organization";
  if ((is_org ? org : enterprise).empty())
    return fail(ErrorKind::usage,
                fmt::format("the level {} needs {}", level, is_org ? "org" : "enterprise"));
  // An enterprise may have an account's name, but not its audience or its place in an allow-list.
  return private_read(is_org ? org : "enterprise:" + enterprise);
}

/// Others can read the names and the values, so the write is also a `change`, which may leak.
Result<policy::Actions> ScopeArgs::writing(Effect effect) const {
  policy::Actions actions(2, TRY(reading()).front());
  actions.front().effect = effect;
  actions.back().effect = Effect::change;
  return actions;
}

api::Bindings<ScopeArgs> scope_bindings() {
  const api::Limits slug{.format = StringFormat::slug};
  return {api::required("level", &ScopeArgs::level, "",
                        {.choices = {"repository", "organization", "enterprise"}}),
          api::optional("owner", &ScopeArgs::owner, "With repo, for a repository", slug),
          api::optional("repo", &ScopeArgs::repo, "", slug),
          api::optional("org", &ScopeArgs::org, "", slug),
          api::optional("enterprise", &ScopeArgs::enterprise, "", slug)};
}

}  // namespace hubward::tools::governance
