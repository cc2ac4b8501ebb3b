// The parts of a verdict on a command that a person is shown, however they are laid out.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/span.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::enforce {

struct Explanation {
  /// Redacted, and where in it the words at fault are.
  std::string command;
  Span words;
  std::string message;
  /// How to change a rule that refuses; or "".
  std::string remedy;
};

Explanation explain(const policy::Verdict& verdict, std::string_view command,
                    const std::function<std::string(std::string_view)>& redacted);

}  // namespace hubward::enforce
