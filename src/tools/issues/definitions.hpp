// Shared by the tools that list what an organisation defines and its repositories inherit.
#pragma once

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

inline api::Bindings<RepoArgs> owner_and_optional_repo() {
  return {owner(), api::optional("repo", &RepoArgs::repo, "", {.format = StringFormat::slug})};
}

inline Result<policy::Actions> prepare_definitions(RepoArgs& scope, const api::Context& context) {
  return scope.repo.empty() ? private_read(scope.owner) : repo_action<Effect::read>(scope, context);
}

}  // namespace hubward::tools::issues
