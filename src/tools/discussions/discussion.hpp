// The arguments that the discussion tools share.
#pragma once

#include <cstdint>
#include <limits>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::discussions {

/// GraphQL's Int has 32 bits.
inline api::Limits number_limits() {
  return {
      .minimum = 1, .maximum = std::numeric_limits<std::int32_t>::max(), .zero_is_absent = true};
}

inline api::Binding<NumberedArgs> discussion_number() {
  return api::required("discussionNumber", &NumberedArgs::number, "", number_limits());
}

inline api::Binding<RepoArgs> optional_repo() {
  return api::optional("repo", &RepoArgs::repo, "Default: the organisation's .github",
                       {.format = StringFormat::slug});
}

/// The prepare step of a tool that takes `optional_repo`.
template <typename Arguments>
Result<policy::Actions> prepare_read(Arguments& args, const api::Context& context) {
  if (args.repo.empty()) args.repo = ".github";
  return repo_action<Effect::read>(args, context);
}

}  // namespace hubward::tools::discussions
