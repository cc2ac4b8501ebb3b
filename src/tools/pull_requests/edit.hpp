// Updates a pull request. An absent argument changes nothing.
#pragma once

#include "tools/api/body_change.hpp"
#include "tools/pull_requests/reviewers.hpp"

namespace hubward::tools::pulls {

struct EditArgs : PullArgs, BodyChange, Reviewers {
  std::string state;
  std::string base;
  std::optional<bool> draft;
  std::optional<bool> maintainer_can_modify;
  /// The prepare step fetches the pull request if its title or body changes.
  Json before;
};

Result<policy::Actions> prepare_edit(EditArgs& args, const api::Context& context);
/// The body is required, so an empty one is meant.
Result<policy::Actions> prepare_body(EditArgs& args, const api::Context& context);
Result<api::Reply> edit(const EditArgs& args, const api::Context& context);

}  // namespace hubward::tools::pulls
