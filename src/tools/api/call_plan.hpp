#pragma once

#include <functional>
#include <string>

#include "enforce/policy/action.hpp"
#include "tools/pipeline/secret_scan.hpp"

namespace hubward::api {

struct Context;

/// What a call would do.
struct CallPlan {
  policy::Actions actions;
  /// The files that it would write, if its arguments do not hold them. The tool runner screens
  /// them.
  Additions additions;
  /// What it would act on beyond its arguments, such as a head commit. An approval ends when this
  /// changes.
  std::string pin;
  /// What to show a person, if the arguments alone would not do. It may read.
  std::function<std::string(const Context&)> preview;
  /// What a person has to type to approve it. No rule or grant can stand in for that.
  std::string to_be_typed;
};

}  // namespace hubward::api
