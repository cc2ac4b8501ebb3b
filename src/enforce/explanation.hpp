// An explanation holds the parts of a verdict that the user is shown, apart from their layout.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/span.hpp"
#include "enforce/policy/verdict.hpp"

namespace hubward::enforce {

struct Explanation {
  /// The command is redacted, and `span` marks the offending words in it.
  std::string command;
  Span span;
  /// The message is what the agent would be told.
  std::string message;
  /// The remedy says how to change a rule that refuses, and is otherwise "".
  std::string remedy;
};

Explanation explain(const policy::Verdict& verdict, std::string_view command,
                    const Path& settings_file,
                    const std::function<std::string(std::string_view)>& redacted);

}  // namespace hubward::enforce
