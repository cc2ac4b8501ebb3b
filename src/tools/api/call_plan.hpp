#pragma once

#include <functional>
#include <string>

#include "enforce/policy/action.hpp"
#include "tools/pipeline/secret_scan.hpp"

namespace hubward::api {

struct Context;

/// A plan describes what a call would do, before the call changes anything.
struct CallPlan {
  policy::Actions actions;
  /// The tool runner scans these files, which the call would write but its arguments may not
  /// contain.
  Additions additions;
  /// This key identifies state beyond the arguments, such as a head commit. An approval lapses when
  /// the key changes.
  std::string approval_key;
  /// This callback describes the call to the user if the arguments are not enough. It may read.
  std::function<std::string(const Context&)> preview;
  /// The user must type this text to approve the call. No rule or grant can replace that.
  std::string confirmation_text;
};

}  // namespace hubward::api
