// Shared by the tools that list what an organisation defines and its repositories inherit.
#pragma once

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::issues {

inline api::Bindings<InRepository> owner_and_perhaps_repo() {
  return {owner(), api::optional("repo", &InRepository::repo, "", {.form = StringFormat::slug})};
}

inline Result<policy::Actions> reads_definitions(InRepository& place, const api::Context& context) {
  return place.repo.empty() ? reading_privately(place.owner) : acts<Effect::read>(place, context);
}

}  // namespace hubward::tools::issues
