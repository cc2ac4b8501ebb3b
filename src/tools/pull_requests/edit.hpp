// Updates a pull request. An absent argument changes nothing.
#pragma once

#include "tools/pull_requests/reviewers.hpp"

namespace hubward::tools::pulls {

struct EditArgs : PullArgs, Reviewers {
  std::string title;
  std::optional<std::string> body;
  std::string state;
  std::string base;
  std::optional<bool> draft;
  std::optional<bool> maintainer_can_modify;
};

Result<policy::Actions> prepare_edit(EditArgs& args, const api::Context& context);
Result<api::Reply> edit(const EditArgs& args, const api::Context& context);

}  // namespace hubward::tools::pulls
