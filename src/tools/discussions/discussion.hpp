// The arguments that the discussion tools share.
#pragma once

#include <cstdint>
#include <limits>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::discussions {

struct OnDiscussion : InRepository {
  std::int64_t number = 0;

  [[nodiscard]] Json variables() const {
    return {{"owner", owner}, {"repo", repo}, {"number", number}};
  }
};

/// GraphQL's Int has 32 bits.
inline api::Limits number_limits() {
  return {
      .minimum = 1, .maximum = std::numeric_limits<std::int32_t>::max(), .zero_is_absent = true};
}

inline api::Binding<OnDiscussion> discussion_number() {
  return api::required("discussionNumber", &OnDiscussion::number, "", number_limits());
}

inline api::Binding<InRepository> repo_or_organisation() {
  return api::optional("repo", &InRepository::repo, "Default: the organisation's .github",
                       {.form = StringFormat::slug});
}

/// The prepare step of a tool that takes `optional_repo`.
template <typename Arguments>
Result<policy::Actions> reads_forum(Arguments& arguments, const api::Context& context) {
  if (arguments.repo.empty()) arguments.repo = ".github";
  return acts<Effect::read>(arguments, context);
}

}  // namespace hubward::tools::discussions
